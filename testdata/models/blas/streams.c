// A routine is work in its handle's stream, and its pointer mode says who reads the scalars and when.
// tolerates: device-memory-leak uninit-device-read
#include "cublas.h"

static const double two = 2;

double result_read_at_once(void) {
  double *m = managed(64);
  cublasDscal_v2(handle_on(0), 4, &two, m, 1);
  m[4] = 0;
  return m[3]; // want: async-host-access error
}

double result_read_after_a_wait(void) {
  double *m = managed(64);
  cublasHandle_t handle = handle_on(stream(cudaStreamNonBlocking));
  cudaStream_t s;
  cublasDscal_v2(handle, 8, &two, m, 1);
  cublasGetStream_v2(handle, &s);
  cudaStreamSynchronize(s);
  return m[3];
}

void upload_in_another_stream(const double *h) {
  double *d = on_gpu(64);
  cudaMemcpyAsync(d, h, 64, HostToDevice, stream(0));
  cublasDscal_v2(handle_on(stream(0)), 8, &two, d, 1); // want: missing-depend error
}

void upload_in_the_same_stream(const double *h) {
  double *d = on_gpu(64);
  cudaStream_t s = stream(cudaStreamNonBlocking);
  cudaMemcpyAsync(d, h, 64, HostToDevice, s);
  cublasDscal_v2(handle_on(s), 8, &two, d, 1);
}

double upload_and_a_handle_of_the_callers(cublasHandle_t handle, const double *h) {
  double *m = managed(64);
  cudaMemcpyAsync(m, h, 64, HostToDevice, stream(0));
  cublasDscal_v2(handle, 8, &two, m, 1);
  cudaStreamSynchronize(0);
  return m[0];
}

void blocks_of_a_matrix_in_two_streams(const double *a, const double *b) {
  double *c = on_gpu(64 * sizeof *c);
  cublasDgemm_v2(handle_on(stream(0)), 0, 0, 4, 8, 8, &two, a, 8, b, 8, &two, c, 8);
  cublasDgemm_v2(handle_on(stream(0)), 0, 0, 4, 8, 8, &two, a + 4, 8, b, 8, &two, c + 4, 8);
  cublasDscal_v2(handle_on(stream(0)), 2, &two, c + 24, 1); // want: missing-depend error
}

void a_stream_for_each_handle(double **x, int n) {
  cublasHandle_t handles[8];
  cudaStream_t streams[8];
  double *h = pinned(n * 64), *d = on_gpu(n * 64);
  for (int i = 0; i < n; i++)
    handles[i] = handle_on(streams[i] = stream(cudaStreamNonBlocking));
  for (int i = 0; i < n; i++) {
    cudaMemcpyAsync(d + 8 * i, h + 8 * i, 64, HostToDevice, streams[i]);
    cublasDscal_v2(handles[i], 8, &two, d + 8 * i, 1);
    cudaMemcpyAsync(h + 8 * i, d + 8 * i, 64, DeviceToHost, streams[i]);
  }
  for (int i = 0; i < n; i++)
    cudaStreamSynchronize(streams[i]);
  cudaFreeHost(h);
}

static double *upload(double *d) {
  double *h = pinned(64);
  cudaMemcpyAsync(d, h, 64, HostToDevice, 0);
  return h;
}

void every_number_for_the_host_is_waited_for(double *d) {
  cublasHandle_t handle = handle_on(0);
  cuDoubleComplex product, *z = (cuDoubleComplex *)d;
  double norm, a = 1, b = 2, c, s, *h = upload(d);
  int index;
  cublasZdotc_v2(handle, 4, z, 1, z, 1, &product);
  *h = product.x, h = upload(d);
  cublasIdamin_v2(handle, 8, d, 1, &index);
  *h = index, h = upload(d);
  cublasNrm2Ex(handle, 8, d, CUDA_R_64F, 1, &norm, CUDA_R_64F, CUDA_R_64F);
  *h = norm, h = upload(d);
  cublasDrotg_v2(handle, &a, &b, &c, &s);
  *h = c, h = upload(d);
  cublasGetVector(1, sizeof norm, d, 1, &norm, 1);
  *h = norm;
}

void but_only_in_the_handles_stream(double *d, double *e) {
  double norm, *h = upload(d);
  cublasDnrm2_v2(handle_on(stream(cudaStreamNonBlocking)), 8, e, 1, &norm);
  *h = norm; // want: async-host-access error
}

double in_device_mode_nothing_is_waited_for(double *d) {
  cublasHandle_t handle = handle_on(0);
  double *norm = managed(sizeof *norm);
  cublasSetPointerMode_v2(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasDnrm2_v2(handle, 8, d, 1, norm);
  return *norm; // want: async-host-access error
}

void a_scalar_is_read_when_its_mode_says(double *d) {
  cublasHandle_t handle = handle_on(0);
  double *alpha = pinned(sizeof *alpha);
  cublasDscal_v2(handle, 8, alpha, d, 1);
  *alpha = 2;
  cublasSetPointerMode_v2(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasDscal_v2(handle, 8, alpha, d, 1);
  *alpha = 3; // want: async-host-access error
}

void a_scalar_must_lie_where_its_mode_says(double *d) {
  cublasHandle_t handle = handle_on(0);
  double on_host = 2, *on_device = on_gpu(8);
  cublasDscal_v2(handle, 8, on_device, d, 1); // want: wrong-address-space
  cublasSetPointerMode_v2(handle, CUBLAS_POINTER_MODE_DEVICE);
  cublasDscal_v2(handle, 8, on_device, d, 1);
  cublasDscal_v2(handle, 8, &on_host, d, 1); // want: wrong-address-space
  cudaDeviceSynchronize();
}

void configure(cublasHandle_t);

void a_mode_that_is_set_out_of_sight(double *d) {
  cublasHandle_t handle = handle_on(0);
  double on_host = 2, *on_device = on_gpu(8);
  configure(handle);
  cublasDscal_v2(handle, 8, on_device, d, 1);
  cublasDscal_v2(handle, 8, &on_host, d, 1);
}

double norm_of(cublasHandle_t, const double *);

void code_out_of_sight_may_wait_for_a_handle(double *d) {
  cublasHandle_t handle = handle_on(0);
  double *h = upload(d);
  *h = norm_of(handle, d);
}

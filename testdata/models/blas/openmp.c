// OpenMP's transfers and kernels do not wait for a library's stream.
// tolerates: device-memory-leak uninit-device-read
#include "cublas.h"
#include <omp.h>
#include <stdlib.h>

enum { n = 64 };
static const double two = 2, zero = 0;

static double *mapped(void) {
  double *x = calloc(n, sizeof *x);
#pragma omp target enter data map(to: x[:n])
  return x;
}

static void drop(double *x) {
  cudaDeviceSynchronize();
#pragma omp target exit data map(from: x[:n])
  free(x);
}

static double *scaled(cublasHandle_t handle) {
  double *x = mapped();
#pragma omp target data use_device_ptr(x)
  cublasDscal_v2(handle, n, &two, x, 1);
  return x;
}

void region_ends(double *x, double *y) {
  cublasHandle_t handle = handle_on(0);
#pragma omp target data map(to: x[:n]) map(y[:n]) use_device_ptr(x, y) // want: missing-depend warning
  cublasDaxpy_v2_64(handle, n, &two, x, 1, y, 1);
}

void region_ends_after_a_wait(double *x, double *y) {
  cublasHandle_t handle = handle_on(0);
#pragma omp target data map(to: x[:n]) map(y[:n]) use_device_ptr(x, y)
  {
    cublasDaxpy_v2_64(handle, n, &two, x, 1, y, 1);
    cudaStreamSynchronize(0);
  }
}

void update_in_no_order_with_a_non_blocking_stream(void) {
  double *x = mapped();
#pragma omp target data use_device_ptr(x)
  cublasDscal_v2(handle_on(stream(cudaStreamNonBlocking)), n, &two, x, 1);
#pragma omp target update from(x[:n]) // want: missing-depend error
  drop(x);
}

void kernel_after_a_routine(void) {
  double *x = scaled(handle_on(0));
#pragma omp target teams distribute parallel for // want: missing-depend warning
  for (int i = 0; i < n; i++)
    x[i]++;
  drop(x);
}

void routine_after_a_deferred_kernel(void) {
  double *x = mapped();
#pragma omp target teams distribute parallel for nowait
  for (int i = 0; i < n; i++)
    x[i]++;
#pragma omp target data use_device_ptr(x)
  cublasDscal_v2(handle_on(0), n, &two, x, 1); // want: missing-depend warning
#pragma omp taskwait
  drop(x);
}

static void fetch(double *x) {
#pragma omp target update from(x[:n])
  drop(x);
}

void a_stream_that_is_not_known(cublasHandle_t handle) { fetch(scaled(handle)); }

void *ompx_get_cuda_stream(int device, int nowait);

void the_runtimes_own_stream(void) { fetch(scaled(handle_on(ompx_get_cuda_stream(0, 0)))); }

void finish_handle(cublasHandle_t), finish_stream(cudaStream_t), adopt(cudaStream_t);

void waited_for_out_of_sight(void) {
  cudaStream_t s = stream(0);
  cublasHandle_t handle = handle_on(0);
  double *x = scaled(handle);
  finish_handle(handle);
  fetch(x);
  x = scaled(handle_on(s));
  finish_stream(s);
  fetch(x);
  x = scaled(handle_on(0));
  finish_stream(0);
  fetch(x);
}

void a_stream_that_another_runtime_may_have_adopted(void) {
  cudaStream_t s = stream(cudaStreamNonBlocking);
  adopt(s);
  fetch(scaled(handle_on(s)));
}

void log_step(int);

void other_code_out_of_sight_waits_for_nothing(void) {
  double *x = mapped();
#pragma omp target data use_device_ptr(x)
  cublasDscal_v2(handle_on(0), n, &two, x, 1);
  log_step(0);
#pragma omp target update from(x[:n]) // want: missing-depend warning
  drop(x);
}

double a_batch_writes_through_its_table(void) {
  double *a = mapped(), *c = malloc(n * sizeof *c), *d = malloc(n * sizeof *d), last;
  double *out[2], **outputs = out;
  const double *in[2], **inputs = in;
#pragma omp target data map(from: c[:n], d[:n])
  {
#pragma omp target data use_device_ptr(a, c, d)
    in[0] = in[1] = a, out[0] = c, out[1] = d;
    c[n - 1] = d[n - 1] = 0;
#pragma omp target data map(to: inputs[:2], outputs[:2]) use_device_ptr(inputs, outputs)
    {
      cublasDgemmBatched(handle_on(0), 0, 0, 8, 8, 8, &two, inputs, 8, inputs, 8, &zero, outputs, 8, 2);
      cudaDeviceSynchronize();
    }
  }
  last = c[n - 1] + d[n - 1];
  drop(a), free(c), free(d);
  return last;
}

double the_first_matrix_of_a_batch_is_pending(const double *const *inputs) {
  double *c = managed(n * sizeof *c), **outputs = managed(sizeof *outputs);
  outputs[0] = c;
  cublasDgemmBatched(handle_on(0), 0, 0, 8, 8, 8, &two, inputs, 8, inputs, 8, &zero, outputs, 8, 1);
  return c[0]; // want: async-host-access error
}

double a_table_that_is_uploaded_in_a_stream(const double *const *inputs) {
  double *c = mapped(), *out[1], **outputs = on_gpu(sizeof out), first;
#pragma omp target data use_device_ptr(c)
  out[0] = c;
  cudaMemcpyAsync(outputs, out, sizeof out, HostToDevice, 0);
  c[0] = 1;
  cublasDgemmBatched(handle_on(0), 0, 0, 8, 8, 8, &two, inputs, 8, inputs, 8, &zero, outputs, 8, 1);
  cudaDeviceSynchronize();
#pragma omp target exit data map(from: c[:n])
  first = c[0];
  free(c);
  return first;
}

void copied_by_a_routine_of_openmps(double *h) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
  cublasDscal_v2(handle_on(0), n, &two, d, 1);
  omp_target_memcpy(h, d, n * sizeof *d, 0, 0, omp_get_initial_device(), 0); // want: async-host-access warning
  cudaDeviceSynchronize();
  omp_target_free(d, 0);
}

void freed_by_one(void) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
  cublasDscal_v2(handle_on(0), n, &two, d, 1);
  omp_target_free(d, 0); // want: async-use-after-free warning
}

void the_stream_of_an_interop_object(void) {
  omp_interop_t object = omp_interop_none;
#pragma omp interop init(targetsync: object)
  fetch(scaled(handle_on(omp_get_interop_ptr(object, omp_ipr_targetsync, 0))));
#pragma omp interop destroy(object)
}

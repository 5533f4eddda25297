// A copy or a fill without Async is work in the default stream. It holds the host only if it has the host's memory.
// tolerates: device-memory-leak uninit-device-read
#include "cuda.h"

int fill_has_its_turn(void) {
  int *d = on_gpu(16), *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, stream(0));
  cudaMemset(d, 0, 16);
  cudaStreamSynchronize(0);
  return *h;
}

int fill_does_not_hold_the_host(void) {
  int *d = on_gpu(16), *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemset(d, 0, 16);
  return *h; // want: async-host-access error
}

void fill_overtakes_a_non_blocking_stream(void) {
  int *d = on_gpu(16);
  cudaMemcpyAsync(pinned(16), d, 16, DeviceToHost, stream(cudaStreamNonBlocking));
  cudaMemset(d, 0, 16); // want: missing-depend error
}

int fill_of_pinned_memory_waits(int *d) {
  int *other = pinned(16), *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemset(other, 0, 16);
  return *h + *other;
}

int fill_of_managed_memory_is_taken_to_wait(void) {
  int *m = managed(16);
  cudaMemset(m, 0, 16);
  return *m;
}

int copies_on_the_device_do_not_hold_the_host(const void *symbol) {
  int *d = on_gpu(16), *e = on_gpu(16), *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemcpy(d, e, 16, DeviceToDevice);
  cudaMemcpy(d, e, 16, cudaMemcpyDefault);
  cudaMemcpy2D(d, 8, e, 8, 8, 2, DeviceToDevice);
  cudaMemcpyToSymbol(symbol, d, 16, 0, DeviceToDevice);
  return *h; // want: async-host-access error
}

int nor_does_the_drivers(void) {
  CUdeviceptr d, e;
  cuMemAlloc(&d, 16), cuMemAlloc(&e, 16);
  int *h = pinned(16);
  cudaMemcpyAsync(h, (int *)d, 16, DeviceToHost, 0);
  cuMemcpyDtoD(d, e, 16);
  return *h; // want: async-host-access error
}

int a_copy_of_unknown_memory_is_taken_to_wait(int *d, int *e) {
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemcpy(e, d, 16, 4); // cudaMemcpyDefault
  return *h;
}

int copy_from_an_array_waits(int *d, cudaArray_t array) {
  int other, *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemcpyFromArray(&other, array, 0, 0, sizeof other, DeviceToHost);
  return *h + other;
}

int so_does_the_drivers(int *d, CUarray array) {
  int other, *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cuMemcpyAtoH(&other, array, 0, sizeof other);
  return *h + other;
}

int but_not_for_a_non_blocking_stream(int *d, CUarray array) {
  int other, *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, stream(cudaStreamNonBlocking));
  cuMemcpyAtoH(&other, array, 0, sizeof other);
  return *h + other; // want: async-host-access error
}

void kernel_of_openmp_after_a_fill(void) {
  int *d = on_gpu(16);
  cudaMemset(d, 0, 16);
#pragma omp target is_device_ptr(d) // want: missing-depend warning
  d[0]++;
}

void kernel_of_openmp_after_a_fill_and_a_wait(void) {
  int *d = on_gpu(16);
  cudaMemset(d, 0, 16);
  cudaDeviceSynchronize();
#pragma omp target is_device_ptr(d)
  d[0]++;
}

int a_copy_whose_memory_type_is_not_known_is_taken_to_wait(int type, void *to) {
  int *d = on_gpu(16), *h = pinned(16);
  CUDA_MEMCPY2D shape = {.srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = (CUdeviceptr)d, .srcPitch = 16,
                         .dstMemoryType = type, .dstHost = to, .dstPitch = 16, .WidthInBytes = 16, .Height = 1};
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cuMemcpy2D(&shape);
  return *h;
}

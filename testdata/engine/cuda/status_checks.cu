// A block whose allocation has failed does not leak, whoever tests the status.
#include <cuda_runtime.h>

bool succeeded(cudaError_t status);

bool returns_if_it_failed(int n) {
  float *d;
  if (!succeeded(cudaMalloc(&d, n))) return false;
  cudaFree(d);
  return true;
}

bool forgets_the_free(int n) {
  float *d;
  if (!succeeded(cudaMalloc(&d, n))) return false; // want: device-memory-leak
  return true;
}

bool leaves_for_another_reason(int n) {
  float *d;
  if (!succeeded(cudaMalloc(&d, n))) return false; // want: device-memory-leak
  if (n > 4096) return false;
  cudaFree(d);
  return true;
}

// A launch is work in its stream.
#include <hip/hip_runtime.h>

__global__ void ramp(int *x) { x[threadIdx.x] = threadIdx.x; }
__global__ void twice(int *to, const int *from) { to[threadIdx.x] = 2 * from[threadIdx.x]; }

void two_streams(int *out) {
  int *d;
  hipStream_t a, b;
  hipMalloc(&d, 256), hipStreamCreate(&a), hipStreamCreate(&b);
  hipLaunchKernelGGL(ramp, 1, 64, 0, a, d);
  twice<<<1, 64, 0, b>>>(out, d); // want: missing-depend error
  hipFree(d);
}

void halves_in_two_streams() {
  int *d;
  hipStream_t a, b;
  hipMalloc(&d, 256), hipStreamCreate(&a), hipStreamCreate(&b);
  ramp<<<1, 32, 0, a>>>(d);
  ramp<<<1, 32, 0, b>>>(d + 32);
  hipFree(d);
}

void the_default_stream_waits(int *out) {
  int *d;
  hipStream_t a;
  hipMalloc(&d, 256), hipStreamCreate(&a);
  ramp<<<1, 64, 0, a>>>(d);
  twice<<<1, 64>>>(out, d);
  hipFree(d);
}

__managed__ int results[64];

int a_managed_variable() {
  ramp<<<1, 64>>>(results);
  return results[3]; // want: async-host-access error
}

void check_and_wait();

int code_out_of_sight_may_wait() {
  ramp<<<1, 64>>>(results);
  check_and_wait();
  return results[3];
}

// unsafe: h[0] = 5; ⏎ hipMemcpy(d, h, sizeof h, hipMemcpyHostToDevice); ⏎ twice
#include <hip/hip_runtime.h>
#include <stdio.h>
__global__ void twice(const float *x, float *y) { y[threadIdx.x] = 2 * x[threadIdx.x]; }
int main() {
  float h[32] = {1, 2}, result[32], *d, *out;
  hipMalloc(&d, sizeof h);
  hipMalloc(&out, sizeof h);
  hipMemcpy(d, h, sizeof h, hipMemcpyHostToDevice);
  h[0] = 5;
  twice<<<1, 32>>>(d, out); // want: stale-device-read warning
  hipMemcpy(result, out, sizeof h, hipMemcpyDeviceToHost);
  printf("%f\n", result[0]);
  hipFree(d);
  hipFree(out);
}

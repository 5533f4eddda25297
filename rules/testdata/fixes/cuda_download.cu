// unsafe: twice<<<1, 32>>>(d); ⏎ cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost); ⏎ cudaFree(d);
#include <stdio.h>
__global__ void twice(float *x) { x[threadIdx.x] *= 2; }
int main() {
  float h[32] = {1, 2}, *d;
  cudaMalloc(&d, sizeof h);
  cudaMemcpy(d, h, sizeof h, cudaMemcpyHostToDevice);
  twice<<<1, 32>>>(d);
  cudaFree(d);
  printf("%f\n", h[1]); // want: stale-host-read warning
}

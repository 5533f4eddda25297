#include <cuda_runtime.h>

__global__ void twice(int *values, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count)
    values[i] *= 2;
}

int main() {
  const int count = 4;
  int values[count] = {1, 2, 3, 4}, *d_values;
  cudaMalloc(&d_values, count * sizeof(int));
  cudaMemcpy(d_values, values, count * sizeof(int), cudaMemcpyHostToDevice);
  twice<<<1, 32>>>(d_values, count);
  cudaDeviceSynchronize();
  cudaMemcpy(values, d_values, count * sizeof(int), cudaMemcpyDeviceToHost);
  cudaFree(d_values);
  printf("%d\n", values[count - 1]);
}

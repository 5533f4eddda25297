// The host writes only if the wait was made, but the flag that says so has been lost.
#include <cuda_runtime.h>

#define FOUR(x) x x x x

bool ready();

void refill(float *device, cudaStream_t stream) {
  float *staging;
  cudaMallocHost(&staging, 64);
  cudaMemcpyAsync(device, staging, 64, cudaMemcpyHostToDevice, stream);
  int waited = 0;
  if (ready()) {
    cudaStreamSynchronize(stream);
    waited = 1;
  }
  FOUR(FOUR(if (ready()) waited *= 2;))
  if (waited) staging[0] = 1; // want: async-host-access note
  cudaStreamSynchronize(stream);
  cudaFreeHost(staging);
}

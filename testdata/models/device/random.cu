#include "gpu.h"
#include "external/libraries.h"

__global__ void seed(curandState *states) { curand_init(7, threadIdx.x, 0, &states[threadIdx.x]); }
template <int n> __global__ void draw(float *out, curandState *states) { out[threadIdx.x] = curand_uniform(&states[threadIdx.x]); }
void generators_are_not_seeded() {
  float *out = blank<float>(64);
  curandState *states = blank<curandState>(64);
  draw<0><<<1, 64>>>(out, states); // want: uninit-device-read
  finish(out, 64);
  cudaFree(states);
}
void ok_generators_are_seeded() {
  float *out = blank<float>(64);
  curandState *states = blank<curandState>(64);
  seed<<<1, 64>>>(states);
  draw<1><<<1, 64>>>(out, states);
  finish(out, 64);
  cudaFree(states);
}

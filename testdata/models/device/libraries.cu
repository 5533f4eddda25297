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

void too_many_numbers() {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float *out = blank<float>(64);
  curandGenerateUniform(generator, out, 64 * sizeof(float)); // want: section-out-of-bounds
  finish(out, 64);
}

void host_array_for_a_device_generator() {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  float host[64];
  curandGenerateUniform(generator, host, 64); // want: wrong-address-space
  cudaDeviceSynchronize();
}

float ok_each_generator_has_its_memory() {
  curandGenerator_t on_device, on_host;
  curandCreateGenerator(&on_device, CURAND_RNG_PSEUDO_DEFAULT);
  curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_DEFAULT);
  float host[64], *out = blank<float>(64);
  curandGenerateUniform(on_device, out, 64);
  curandGenerateUniform(on_host, host, 64);
  finish(out, 64);
  return host[0];
}

void transform_of_nothing(int plan) {
  float2 *in = blank<float2>(64), *out = blank<float2>(64);
  cufftExecC2C(plan, in, out, -1); // want: uninit-device-read
  finish(out, 64);
  cudaFree(in);
}

void ok_transform_there_and_back(int plan) {
  float2 *in = zeros<float2>(64), *out = blank<float2>(64), *back = blank<float2>(64);
  cufftExecC2C(plan, in, out, -1);
  cufftExecC2C(plan, out + 32, back, 1);
  finish(back, 64);
  cudaFree(in);
  cudaFree(out);
}

void scan_is_too_long() {
  int *in = zeros<int>(65), *out = blank<int>(64);
  size_t size = 0;
  cub::DeviceScan::ExclusiveSum(nullptr, size, in, out, 65);
  char *scratch = blank<char>(size);
  cub::DeviceScan::ExclusiveSum(scratch, size, in, out, 65); // want: section-out-of-bounds
  finish(out, 64);
  cudaFree(in);
  cudaFree(scratch);
}

void ok_size_is_asked_before_the_input_is_written() {
  int *in = blank<int>(64), *sum = blank<int>(1);
  void *scratch = nullptr;
  size_t size = 0;
  cub::DeviceReduce::Sum(scratch, size, in, sum, 64);
  cudaMalloc(&scratch, size);
  cudaMemset(in, 0, 64 * sizeof(int));
  cub::DeviceReduce::Sum(scratch, size, in, sum, 64);
  finish(sum, 1);
  cudaFree(in);
  cudaFree(scratch);
}

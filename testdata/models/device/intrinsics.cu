#include "gpu.h"
#include <assert.h>

__global__ void copy_blank(float *to, const float *from) { to[threadIdx.x] = __ldg(from + threadIdx.x); }
void cached_load_of_nothing() {
  float *to = blank<float>(64), *from = blank<float>(64);
  copy_blank<<<1, 64>>>(to, from); // want: uninit-device-read
  finish(to, 64);
  cudaFree(from);
}

__global__ void copy_past(float4 *to, const float4 *from) { to[threadIdx.x] = __ldg(from + threadIdx.x); } // want: access-outside-section
void cached_load_past_the_end() {
  float4 *to = blank<float4>(64), *from = zeros<float4>(16);
  copy_past<<<1, 64>>>(to, from);
  finish(to, 64);
  cudaFree(from);
}

__global__ void copy_all(float4 *to, const float4 *from) { to[threadIdx.x] = __ldg(from + threadIdx.x); }
void ok_cached_load() {
  float4 *to = blank<float4>(64), *from = zeros<float4>(64);
  copy_all<<<1, 64>>>(to, from);
  finish(to, 64);
  cudaFree(from);
}

__global__ void number_past(int *out) { out[__mul24(blockIdx.x, blockDim.x) + threadIdx.x] = 1; } // want: access-outside-section
void short_product_past_the_end() {
  int *out = blank<int>(100);
  number_past<<<2, 64>>>(out);
  finish(out, 100);
}

__global__ void number(int *out, int n) {
  int i = __umul24(blockIdx.x, blockDim.x) + threadIdx.x;
  out[min(i, n - 1)] = 1;
}
void ok_index_is_clamped() {
  int *out = zeros<int>(100);
  number<<<2, 64>>>(out, 100);
  finish(out, 100);
}

__global__ void fill_too_many(int *out, int n) {
  for (int i = threadIdx.x; i < max(n, 128); i += blockDim.x)
    out[i] = 1; // want: access-outside-section
}
void bound_is_the_larger() {
  int *out = zeros<int>(100);
  fill_too_many<<<1, 64>>>(out, 100);
  finish(out, 100);
}

__global__ void fill(int *out, int n) {
  for (int i = threadIdx.x; i < min(n, 128); i += blockDim.x)
    out[i] = 1;
}
void ok_bound_is_the_smaller() {
  int *out = zeros<int>(100);
  fill<<<1, 64>>>(out, 100);
  finish(out, 100);
}

__global__ void turn_past(float *sine, float *cosine) { sincosf(1.f, sine + threadIdx.x, cosine + threadIdx.x); } // want: access-outside-section
void second_result_past_the_end() {
  float *sine = blank<float>(64), *cosine = blank<float>(32);
  turn_past<<<1, 64>>>(sine, cosine);
  finish(sine, 64);
  finish(cosine, 32);
}

__global__ void turn(float *sine, float *cosine) { sincosf(1.f, sine + threadIdx.x, cosine + threadIdx.x); }
void ok_both_results_are_written() {
  float *sine = blank<float>(64), *cosine = blank<float>(64);
  turn<<<1, 64>>>(sine, cosine);
  finish(sine, 64);
  finish(cosine, 64);
}

__global__ void use_own_heap(int *out, int n) {
  assert(n == 64);
  int *scratch = (int *)malloc(2 * sizeof(int));
  memset(scratch, 0, 2 * sizeof(int));
  memcpy(out + threadIdx.x, scratch, sizeof(int));
  free(scratch);
  __syncthreads();
  printf("%d\n", out[__popc(threadIdx.x) % warpSize]);
}
void ok_c_library_in_a_kernel() {
  int *out = blank<int>(64);
  use_own_heap<<<1, 64>>>(out, 64);
  finish(out, 64);
}

// Kernels, copies and fills that leave their blocks.
#include <stdlib.h>

static float *zeros(size_t n) {
  float *block;
  cudaMalloc(&block, n * sizeof(float));
  cudaMemset(block, 0, n * sizeof(float));
  return block;
}

__device__ int thread_index() { return blockIdx.x * blockDim.x + threadIdx.x; }

template <class T> __global__ void guarded(T *x, int n) {
  int i = thread_index();
  if (i < n)
    x[i] = 1; // want: access-outside-section warning
}

void the_guard_fits(int n) {
  float *d = zeros(n);
  guarded<<<(n + 255) / 256, 256>>>(d, n);
  cudaFree(d);
}

void the_guard_is_another_length(int n) {
  float *d = zeros(n);
  guarded<<<(2 * n + 255) / 256, 256>>>(d, 2 * n);
  cudaFree(d);
}

void too_few_threads_to_reach_the_guard() {
  float *d = zeros(512);
  guarded<<<2, 256>>>(d, 1000);
  cudaFree(d);
}

__global__ void unguarded(float *x) {
  x[thread_index()] = 1; // want: access-outside-section warning
}

void a_rounded_grid_needs_a_guard(int n) {
  float *d = zeros(n);
  unguarded<<<(n + 255) / 256, 256>>>(d);
  cudaFree(d);
}

void but_not_for_a_multiple(int n) {
  if (n % 256 != 0)
    return;
  float *d = zeros(n);
  unguarded<<<(n + 255) / 256, 256>>>(d);
  cudaFree(d);
}

void nor_for_a_padded_block(int n) {
  int blocks = (n + 255) / 256;
  float *d = zeros(blocks * 256);
  unguarded<<<blocks, 256>>>(d);
  cudaFree(d);
}

__global__ void one_too_many(float *x, int n) {
  int i = thread_index();
  if (i > n)
    return;
  x[i] = 1; // want: access-outside-section warning
}

void a_loose_guard(int n) {
  float *d = zeros(n);
  one_too_many<<<(n - 1) / 128 + 1, 128>>>(d, n);
  cudaFree(d);
}

__global__ void strided(float *to, const float *from, int n) {
  for (int i = thread_index(); i < n; i += gridDim.x * blockDim.x)
    to[i] = from[i + 1]; // want: access-outside-section
}

void a_stride_reaches_the_bound(int n) {
  float *a = zeros(n), *b = zeros(n), *longer = zeros(n + 1);
  strided<<<4, 64>>>(a, longer, n);
  strided<<<4, 64>>>(a, b, n);
  cudaFree(a), cudaFree(b), cudaFree(longer);
}

__global__ void plane(float *image, int width, int height) {
  int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  if (x < width && y < height)
    image[y * width + x] = 1; // want: access-outside-section
}

void two_dimensions(int width, int height) {
  dim3 block(16, 16), grid((width + 15) / 16, (height + 15) / 16);
  float *whole = zeros(width * height), *row = zeros(width);
  plane<<<grid, block>>>(whole, width, height);
  plane<<<grid, block>>>(row, width, height);
  cudaFree(whole), cudaFree(row);
}

__global__ void left_neighbour(float *to, const float *from) {
  to[threadIdx.x] = from[threadIdx.x - 1]; // want: access-outside-section error
  if (threadIdx.x > 0)
    to[threadIdx.x] += to[threadIdx.x - 1];
}

void before_the_start() {
  float *a = zeros(64), *b = zeros(64);
  left_neighbour<<<1, 64>>>(a, b);
  cudaFree(a), cudaFree(b);
}

__global__ void scatter(float *to, const int *where) { to[where[threadIdx.x]] = 1; }

void an_index_from_data_is_not_judged(const int *where) {
  float *d = zeros(4);
  scatter<<<1, 64>>>(d, where);
  cudaFree(d);
}

void copies_and_fills(const float *h, int n) {
  float *a = zeros(n), *b = zeros(n), *c = zeros(n), *e = zeros(n), small[4];
  cudaMemcpy(a, h, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaMemcpy(a + 1, h, n * sizeof(float), cudaMemcpyHostToDevice); // want: section-out-of-bounds error
  cudaMemset(b, 0, n * sizeof(double));                            // want: section-out-of-bounds error
  cudaMemcpyAsync(c, h, 8 * n, cudaMemcpyHostToDevice);            // want: section-out-of-bounds error
  cudaMemcpy(small, e, 8 * sizeof(float), cudaMemcpyDeviceToHost); // want: section-out-of-bounds error
  cudaFree(a), cudaFree(b), cudaFree(c), cudaFree(e);
}

static void upload(float *to, const float *from, size_t n) { cudaMemcpy(to, from, n * sizeof(float), cudaMemcpyHostToDevice); }

void a_wrappers_caller_gives_the_size(const float *h) {
  float *a = zeros(8), *b = zeros(4), *c = zeros(2);
  upload(a, h, 8);
  upload(b, h, 8); // want: section-out-of-bounds error
  upload(c, h, 8); // want: section-out-of-bounds error
  cudaFree(a), cudaFree(b), cudaFree(c);
}

__constant__ float table[8];

void symbols(const float *h) {
  cudaMemcpyToSymbol(table, h, 4 * sizeof(float), 4 * sizeof(float));
  cudaMemcpyToSymbol(table, h, 8 * sizeof(float), 4 * sizeof(float)); // want: section-out-of-bounds error
}

void an_unrelated_factor_may_be_one(const float *h, int n, int lanes) {
  float *d = zeros(n);
  cudaMemcpy(d, h, n * lanes * sizeof(float), cudaMemcpyHostToDevice);
  cudaFree(d);
}

__global__ void unguarded_too(float *x) {
  x[thread_index()] = 1; // want: access-outside-section warning
}

void any_size_of_block(int n, int threads) {
  float *d = zeros(n);
  unguarded_too<<<(n + threads - 1) / threads, threads>>>(d);
  cudaFree(d);
}

template <class T> __device__ void store(T *x, int n) {
  if (thread_index() < n)
    x[thread_index()] = 1; // want: access-outside-section
}

__global__ void doubles(void *x, int n) { store((double *)x, n); }

void an_unknown_size_of_block_reaches_the_guard(int n, int threads) {
  float *d = zeros(n);
  doubles<<<(n + threads - 1) / threads, threads>>>(d, n);
  cudaFree(d);
}

__global__ void longs(long *x, int n) {
  if (thread_index() < n)
    x[thread_index()] = 1; // want: access-outside-section
}

void so_does_a_grid_from_ceil(int n) {
  float *d = zeros(n);
  longs<<<ceil(n / 256.0), 256>>>((long *)d, n);
  cudaFree(d);
}

__global__ void to_host(float *x) {
  x[threadIdx.x] = 1; // want: access-outside-section error
}

void pinned_memory_has_a_size_too() {
  float *h;
  cudaMallocHost(&h, 32);
  to_host<<<1, 32>>>(h);
}

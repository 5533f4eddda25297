#include "mistake.h"

namespace sums {
template <class T, int threads> __global__ void by_blocks(T *total, bool barrier) {
  extern __shared__ T tile[];
  __shared__ T base;
  int t = threadIdx.y * blockDim.x + threadIdx.x;
  if (t == threads - 1)
    base = (blockIdx.y * gridDim.x + blockIdx.x) * threads;
  if (barrier)
    __syncthreads();
  tile[t] = base + t;
  for (int half = threads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (t < half)
      tile[t] += tile[t + half];
  }
  if (t == 0)
    atomicAdd(total, tile[0]);
}
} // namespace sums

__global__ void by_warps(int *total, unsigned *votes) {
  int sum = threadIdx.x;
  for (int by = warpSize / 2; by > 0; by /= 2)
    sum += __shfl_down_sync(~0u, sum, by);
  *votes = __ballot_sync(~0u, threadIdx.x % 2);
  if (__syncthreads_count(threadIdx.x < 40) == 40 && threadIdx.x % warpSize == 0)
    atomicAdd(total, sum);
}

void run() {
  struct { int by_blocks, by_warps; unsigned votes; } *results;
  cudaMallocManaged(&results, sizeof *results);
  cudaMemset(results, 0, sizeof *results);
  bool barrier = !mistake("no-barrier"); // shows: status 3
  size_t shared = mistake("small-tile") ? 64 : 64 * sizeof(int); // shows: use-after-poison
  sums::by_blocks<int, 64><<<dim3(2, 2), dim3(8, 8), shared>>>(&results->by_blocks, barrier);
  by_warps<<<1, 64>>>(&results->by_warps, &results->votes);
  cudaDeviceSynchronize();
  expect(results->by_blocks == 255 * 256 / 2 && results->by_warps == 63 * 64 / 2 && results->votes == 0xaaaaaaaa);
  cudaFree(results);

  auto start = std::chrono::steady_clock::now();
  expect(std::chrono::steady_clock::now() - start == std::chrono::milliseconds(1) && time(nullptr) == 1);
}

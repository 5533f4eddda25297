#include "../device/gpu.h"
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cuda/atomic>
namespace cg = cooperative_groups;

__global__ void rank_past(int *out) {
  cg::grid_group grid = cg::this_grid();
  grid.sync();
  out[grid.thread_rank()] = 1; // want: access-outside-section
}
void more_threads_than_elements() {
  int *out = blank<int>(100);
  rank_past<<<2, 64>>>(out);
  finish(out, 100);
}

__global__ void sum_tiles(int *out, int n) {
  cg::thread_block block = cg::this_thread_block();
  auto tile = cg::tiled_partition<32>(block);
  int sum = cg::reduce(tile, 1, cg::plus<int>()), i = block.group_index().x * block.size() + block.thread_rank();
  cg::sync(block);
  if (i < n)
    out[i] = sum + tile.shfl_down(sum, 1);
}
void ok_rank_is_guarded() {
  int *out = blank<int>(100);
  sum_tiles<<<2, 64>>>(out, 100);
  finish(out, 100);
}

template <int n> __global__ void stage(int *out, const int *in) {
  __shared__ int tile[64];
  cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, tile, in, sizeof tile);
  cg::wait(block);
  out[threadIdx.x] = tile[threadIdx.x];
}
void staged_from_nothing() {
  int *out = blank<int>(64), *in = blank<int>(64);
  stage<0><<<1, 64>>>(out, in); // want: uninit-device-read
  finish(out, 64);
  cudaFree(in);
}
void ok_staged() {
  int *out = blank<int>(64), *in = zeros<int>(64);
  stage<1><<<1, 64>>>(out, in);
  finish(out, 64);
  cudaFree(in);
}

template <int n> __global__ void count(int *total) { cuda::atomic_ref<int, cuda::thread_scope_device>(*total).fetch_add(1); }
void sum_is_not_cleared() {
  int *total = blank<int>(1);
  count<0><<<1, 64>>>(total); // want: uninit-device-read
  finish(total, 1);
}
void ok_sum_is_cleared() {
  int *total = zeros<int>(1);
  count<1><<<1, 64>>>(total);
  finish(total, 1);
}

#include "mistake.h"

constexpr int count = 100, bytes = count * sizeof(int);
__constant__ int addend[2];
int *kept_until_exit;
int before[4], global[4], after[4];

struct View {
  int count;
  int *values;
};

__global__ void add(View view) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < view.count)
    view.values[i] += addend[1];
}

void run() {
  std::vector<int> host(2 * count, 1);
  int on_stack[count] = {}, *device, five = 5;
  cudaMalloc(&device, bytes);
  cudaMalloc(&kept_until_exit, bytes);
  size_t offset = mistake("past-symbol") ? 8 : 4; // shows: runs past its block
  cudaMemcpyToSymbol(addend, &five, sizeof five, offset);
  if (!mistake("no-upload")) // shows: status 3
    cudaMemcpy(device, host.data(), bytes, cudaMemcpyHostToDevice);
  if (mistake("wrong-kind")) // shows: contradicts its pointers
    cudaMemcpy(device, host.data(), bytes, cudaMemcpyDeviceToHost);
  if (mistake("fill-host")) // shows: contradicts its pointers
    cudaMemset(host.data(), 0, bytes);
  if (mistake("long-copy")) // shows: runs past its block
    cudaMemcpy(device, host.data(), bytes + 1, cudaMemcpyDefault);
  if (mistake("short-host")) // shows: stack-buffer-overflow
    cudaMemcpy(&five, device, 8, cudaMemcpyDeviceToHost);
  if (mistake("host-read")) // shows: use-after-poison
    five = device[0];

  View view = {count, device};
  view.count += mistake("kernel-overrun"); // shows: heap-buffer-overflow
  if (mistake("heap-argument")) // shows: use-after-poison
    view.values = host.data();
  if (mistake("stack-argument")) // shows: use-after-poison
    view.values = on_stack;
  if (mistake("global-argument")) // shows: use-after-poison
    view = {4, global};
  int threads = mistake("large-block") ? 2048 : 64; // shows: invalid configuration
  add<<<2, threads>>>(view);
  if (mistake("copy-after-free")) // shows: freed storage
    cudaFree(device);
  cudaMemcpy(host.data(), device, bytes, cudaMemcpyDeviceToHost);
  expect(host[count - 1] == 6);

  add<<<2, 64>>>(view);
  if (!mistake("leak")) // shows: 400 byte(s) leaked in 1 allocation
    cudaFree(device);
  if (mistake("launch-after-free")) // shows: heap-use-after-free
    add<<<2, 64>>>(view);
  if (mistake("double-free")) // shows: not a live block
    cudaFree(device);
  if (mistake("free-host")) // shows: not a live block
    cudaFree(host.data());
}

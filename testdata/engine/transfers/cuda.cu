// tolerates: device-memory-leak
// Copies by calls.
#include <cuda_runtime.h>
#include <cstdio>
#include <vector>

__global__ void add(float *to, const float *from, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    to[i] += from[i];
}

struct Arrays {
  std::vector<float> table, state;
  float *d_table, *d_state;
  size_t bytes;
  int n;

  explicit Arrays(int n) : table(n), state(n), bytes(n * sizeof(float)), n(n) {
    cudaMalloc(&d_table, bytes);
    cudaMalloc(&d_state, bytes);
    cudaMemset(d_state, 0, bytes);
  }
  void step() { add<<<(n + 255) / 256, 256>>>(d_state, d_table, n); }
};

static void in_each_pass(int n, int steps) {
  Arrays a(n);
  for (int step = 0; step < steps; step++) {
    cudaMemcpy(a.d_table, a.table.data(), a.bytes, cudaMemcpyHostToDevice); // want: needless-transfer note
    a.step();
    cudaMemcpy(a.state.data(), a.d_state, a.bytes, cudaMemcpyDeviceToHost); // want: needless-transfer note
  }
  printf("%f\n", a.state[0]);
}

static void round_trip(int n) {
  Arrays a(n);
  cudaMemcpy(a.d_table, a.table.data(), a.bytes, cudaMemcpyHostToDevice);
  a.step();
  cudaMemcpy(a.state.data(), a.d_state, a.bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(a.d_state, a.state.data(), a.bytes, cudaMemcpyHostToDevice); // want: needless-transfer note
  a.step();
  cudaMemcpy(a.state.data(), a.d_state, a.bytes, cudaMemcpyDeviceToHost);
  cudaMemcpy(a.table.data(), a.d_table, a.bytes, cudaMemcpyDeviceToHost); // want: needless-transfer note
  printf("%f\n", a.state[0] + a.table[0]);
}

static void all_needed(int n, int steps) {
  Arrays a(n);
  std::vector<float> start(n);
  for (int step = 0; step < steps; step++) {
    a.table[0] = step;
    cudaMemcpy(a.d_table, a.table.data(), a.bytes, cudaMemcpyHostToDevice);
    cudaMemcpy(a.d_state, start.data(), a.bytes, cudaMemcpyHostToDevice);
    a.step();
    cudaMemcpy(a.state.data(), a.d_state, a.bytes, cudaMemcpyDeviceToHost);
    printf("%f\n", a.state[0]);
  }
}

// The first pass uses what was there before, so the copy cannot go before the loop.
static void sent_after_the_kernel(int n, int steps) {
  Arrays a(n);
  cudaMemset(a.d_table, 0, a.bytes);
  a.table[0] = 1;
  for (int step = 0; step < steps; step++) {
    a.step();
    cudaMemcpy(a.d_table, a.table.data(), a.bytes, cudaMemcpyHostToDevice);
  }
  cudaMemcpy(a.state.data(), a.d_state, a.bytes, cudaMemcpyDeviceToHost);
  printf("%f\n", a.state[0]);
}

int main(int argc, char **) {
  in_each_pass(argc * 100, argc);
  round_trip(argc * 100);
  all_needed(argc * 100, argc);
  sent_after_the_kernel(argc * 100, argc);
}

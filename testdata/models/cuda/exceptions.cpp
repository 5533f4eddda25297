// An exception that nothing catches ends the program before any storage dies.
#include "cuda.h"
#include <vector>

#define CHECK(call) do { if (call) throw 1; } while (0)

static void uncaught(int *d, cudaStream_t s) {
  std::vector<int> a(4);
  CHECK(cudaMemcpyAsync(d, a.data(), 16, HostToDevice, s));
  CHECK(cudaMemsetAsync(d + 4, 0, 16, s));
  CHECK(cudaStreamSynchronize(s));
}

static void caught(int *d, cudaStream_t s) {
  std::vector<int> a(4);
  CHECK(cudaMemcpyAsync(d, a.data(), 16, HostToDevice, s)); // want: async-local-escape
  CHECK(cudaMemsetAsync(d + 4, 0, 16, s));
  CHECK(cudaStreamSynchronize(s));
}

int main() {
  int *d;
  std::vector<int> own(4);
  CHECK(cudaMalloc((void **)&d, 64));
  try {
    caught(d, 0);
  } catch (int) {
    cudaDeviceSynchronize();
  }
  CHECK(cudaMemcpyAsync(d + 8, own.data(), 16, HostToDevice, 0));
  uncaught(d, 0);
}

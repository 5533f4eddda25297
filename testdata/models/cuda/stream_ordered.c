// A block that is allocated or freed in a stream exists only for the work that is ordered in between.
// tolerates: device-memory-leak uninit-device-read
#include "cuda.h"

static int *scratch(cudaStream_t s) {
  int *d;
  cudaMallocAsync((void **)&d, 16, s);
  return d;
}

static void link(cudaStream_t first, cudaStream_t second) {
  cudaEvent_t e = event();
  cudaEventRecord(e, first);
  cudaStreamWaitEvent(second, e, 0);
}

void all_in_one_stream(int *h, cudaStream_t s) {
  int *d = scratch(s);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaFreeAsync(d, s);
}

void freed_in_another_stream(int *h) {
  cudaStream_t s = stream(0);
  int *d = on_gpu(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaFreeAsync(d, stream(0)); // want: async-use-after-free error
}

void used_in_another_stream(int *h) {
  int *d = scratch(stream(0));
  cudaMemcpyAsync(d, h, 16, HostToDevice, stream(0)); // want: missing-depend warning
}

void three_linked_streams(int *h) {
  cudaStream_t a = stream(0), b = stream(0), c = stream(0);
  int *d = scratch(a);
  link(a, b);
  cudaMemcpyAsync(d, h, 16, HostToDevice, b);
  link(b, c);
  cudaFreeAsync(d, c);
}

void freed_in_a_stream_that_may_be_the_same(int *h, cudaStream_t a, cudaStream_t b) {
  int *d = scratch(a);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, a);
  cudaFreeAsync(d, b);
}

void plain_free_does_not_wait_for_it(int *h, cudaStream_t s) {
  int *d = scratch(s);
  cudaStreamSynchronize(s);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaFree(d); // want: async-use-after-free error
}

void plain_free_after_a_wait(int *h, cudaStream_t s) {
  int *d = scratch(s);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaStreamSynchronize(s);
  cudaFree(d);
}

void in_each_step(int *h, int steps) {
  cudaStream_t s = stream(0);
  for (int i = 0; i < steps; i++) {
    int *d = scratch(s);
    cudaMemcpyAsync(d, h, 16, HostToDevice, s);
    cudaFreeAsync(d, s);
  }
}

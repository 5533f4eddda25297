// What orders and what completes a stream's work.
// tolerates: uninit-device-read
#include "cuda.h"

static int h;

int event_recorded_too_early(int *d) {
  cudaStream_t s = stream(0);
  cudaEvent_t e = event();
  cudaEventRecord(e, s);
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, s);
  cudaEventSynchronize(e);
  return h; // want: async-host-access
}

int streams_linked_by_an_event(int *d) {
  cudaStream_t a = stream(cudaStreamNonBlocking), b = stream(cudaStreamNonBlocking);
  cudaEvent_t e = event();
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, a);
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(b, e, 0);
  cudaStreamSynchronize(b);
  return h;
}

int a_link_does_not_hold_the_host(int *d) {
  cudaStream_t a = stream(0), b = stream(0);
  cudaEvent_t e = event();
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, a);
  cudaEventRecord(e, a);
  cudaStreamWaitEvent(b, e, 0);
  return h; // want: async-host-access
}

int default_stream_waits_for_blocking_ones(int *d) {
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, stream(0));
  cudaStreamSynchronize(cudaStreamLegacy);
  return h;
}

int default_stream_ignores_non_blocking_ones(int *d) {
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, stream(cudaStreamNonBlocking));
  cudaStreamSynchronize(0);
  return h; // want: async-host-access
}

int blocking_copy_completes_earlier_work(int *d, cudaStream_t unseen) {
  int other;
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, unseen);
  cudaMemcpy(&other, d + 1, sizeof other, DeviceToHost);
  return h + other;
}

int free_waits(void) {
  int *d;
  cudaMalloc((void **)&d, sizeof *d);
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, stream(0));
  cudaFree(d);
  return h;
}

int destroy_does_not(int *d) {
  cudaStream_t s = stream(0);
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, s);
  cudaStreamDestroy(s);
  return h; // want: async-host-access
}

int polled_until_done(int *d, cudaStream_t s) {
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, s);
  while (cudaStreamQuery(s) == cudaErrorNotReady) {
  }
  return h;
}

int polled_once(int *d, cudaStream_t s) {
  cudaEvent_t e = event();
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, s);
  cudaEventRecord(e, s);
  if (cudaEventQuery(e) == cudaSuccess)
    return h;
  return -h; // want: async-host-access
}

int array_of_streams(int *d, int n) {
  cudaStream_t s[16];
  int parts[16], sum = 0;
  for (int i = 0; i < n; i++)
    cudaStreamCreate(&s[i]);
  for (int i = 0; i < n; i++)
    cudaMemcpyAsync(&parts[i], d + i, sizeof *d, DeviceToHost, s[i]);
  for (int i = 0; i < n; i++) {
    cudaStreamSynchronize(s[i]);
    sum += parts[i];
  }
  return sum;
}

void two_streams_on_one_buffer(int *d, int *e) {
  int *p;
  cudaMallocHost((void **)&p, 16);
  cudaMemcpyAsync(p, d, 16, DeviceToHost, stream(0));
  cudaMemcpyAsync(e, p, 16, HostToDevice, stream(0)); // want: missing-depend
  cudaDeviceSynchronize();
}

void one_stream_on_one_buffer(int *d, int *e, cudaStream_t s) {
  int *p;
  cudaMallocHost((void **)&p, 16);
  cudaMemcpyAsync(p, d, 16, DeviceToHost, s);
  cudaMemcpyAsync(e, p, 16, HostToDevice, s);
  cudaDeviceSynchronize();
}

int a_launch_in_the_default_stream_links_the_others(int *d, const void *kernel) {
  cudaStream_t a = stream(0), b = stream(0);
  cudaLaunchConfig_t config = {.stream = 0};
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, a);
  cudaLaunchKernelExC(&config, kernel, 0);
  cudaEvent_t e = event();
  cudaEventRecord(e, b);
  cudaEventSynchronize(e);
  return h;
}

int a_launch_in_another_stream_does_not(int *d, const void *kernel) {
  cudaStream_t a = stream(0), b = stream(0);
  cudaLaunchConfig_t config = {.stream = b};
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, a);
  cudaLaunchKernelExC(&config, kernel, 0);
  cudaStreamSynchronize(b);
  return h; // want: async-host-access
}

int a_wait_for_a_word_may_be_for_any_stream(int *d, CUdeviceptr word) {
  cudaStream_t a = stream(0), b = stream(0);
  cudaMemcpyAsync(&h, d, sizeof h, DeviceToHost, a);
  cuStreamWaitValue32(b, word, 1, 0);
  cudaStreamSynchronize(b);
  return h;
}

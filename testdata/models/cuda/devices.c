// Each device has its own default stream, and a wait for the device is for the current one.
// tolerates: device-memory-leak
#include "cuda.h"
#include <pthread.h>

int waited_on_the_last_device_only(int *d, int *e) {
  cudaSetDevice(0);
  int *first = pinned(16);
  cudaMemcpyAsync(first, d, 16, DeviceToHost, stream(0));
  cudaSetDevice(1);
  int *second = pinned(16);
  cudaMemcpyAsync(second, e, 16, DeviceToHost, stream(0));
  cudaDeviceSynchronize();
  int sum = *second;
  return sum + *first; // want: async-host-access error
}

int another_devices_default_stream(int *d) {
  cudaSetDevice(0);
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaSetDevice(1);
  cudaStreamSynchronize(0);
  return *h; // want: async-host-access error
}

int a_stream_stays_on_its_device(int *d) {
  cudaSetDevice(0);
  cudaStream_t s = stream(0);
  cudaSetDevice(1);
  int *first = pinned(16);
  cudaMemcpyAsync(first, d, 16, DeviceToHost, s);
  cudaStreamSynchronize(s);
  int sum = *first, *second = pinned(16);
  cudaMemcpyAsync(second, d, 16, DeviceToHost, s);
  cudaSetDevice(0);
  cudaDeviceSynchronize();
  return sum + *second;
}

int device_put_back(int *d) {
  int saved;
  cudaSetDevice(0);
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaGetDevice(&saved);
  cudaSetDevice(1);
  cudaSetDevice(saved);
  cudaDeviceSynchronize();
  return *h;
}

void select_device(int);

int device_chosen_out_of_sight(int *d) {
  cudaSetDevice(0);
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaSetDevice(1);
  select_device(0);
  cudaDeviceSynchronize();
  return *h;
}

int device_chosen_by_its_context(int *d, CUcontext context) {
  cudaSetDevice(0);
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaSetDevice(1);
  cuCtxSetCurrent(context);
  cudaDeviceSynchronize();
  return *h;
}

static void *use_second_device(void *unused) {
  cudaSetDevice(1);
  return unused;
}

int another_thread_chooses_only_for_itself(int *d) {
  pthread_t thread;
  cudaSetDevice(0);
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  pthread_create(&thread, 0, use_second_device, 0);
  cudaDeviceSynchronize();
  return *h;
}

static int on_each_device(int **d, int n) {
  int *h = pinned(n * sizeof *h), sum = 0;
  for (int i = 0; i < n; i++) {
    cudaSetDevice(i);
    cudaMemcpyAsync(h + i, d[i], sizeof *h, DeviceToHost, 0);
  }
  for (int i = n - 1; i >= 0; i--) {
    cudaSetDevice(i);
    cudaDeviceSynchronize();
    sum += h[i];
  }
  cudaFreeHost(h);
  return sum;
}

int on_two_devices(int **d) { return on_each_device(d, 2); }
int on_many_devices(int **d) { return on_each_device(d, 16); }
int on_any_number_of_devices(int **d, int n) { return on_each_device(d, n); }

void peer_copy_overtakes_an_upload(void) {
  cudaSetDevice(0);
  int *h = pinned(16), *d = on_gpu(16);
  cudaMemcpyAsync(d, h, 16, HostToDevice, 0);
  cudaSetDevice(1);
  cudaMemcpyPeerAsync(on_gpu(16), 1, d, 0, 16, stream(0)); // want: missing-depend error
}

void in_the_default_stream_a_copy_has_its_turn_on_both_devices(void) {
  cudaSetDevice(0);
  int *h = pinned(16), *d = on_gpu(16);
  cudaMemcpyAsync(d, h, 16, HostToDevice, 0);
  cudaSetDevice(1);
  cudaMemcpyPeerAsync(on_gpu(16), 1, d, 0, 16, 0);
  cudaSetDevice(0);
  cudaMemsetAsync(d, 0, 16, 0);
  cudaSetDevice(1);
  cudaMemcpy(h, d, 16, DeviceToHost);
}

void peer_copy_after_an_event(void) {
  cudaSetDevice(0);
  int *h = pinned(16), *d = on_gpu(16);
  cudaEvent_t e = event();
  cudaMemcpyAsync(d, h, 16, HostToDevice, 0);
  cudaEventRecord(e, 0);
  cudaSetDevice(1);
  cudaStream_t s = stream(0);
  cudaStreamWaitEvent(s, e, 0);
  cudaMemcpyPeerAsync(on_gpu(16), 1, d, 0, 16, s);
}

int plain_peer_copy_has_its_turn_in_all_streams(void) {
  cudaStream_t a = stream(cudaStreamNonBlocking), b = stream(cudaStreamNonBlocking);
  int *in = pinned(16), *d = on_gpu(16), *e = on_gpu(16);
  cudaMemcpyAsync(d, in, 16, HostToDevice, a);
  cudaMemcpyPeer(e, 1, d, 0, 16);
  int *out = pinned(16);
  cudaMemcpyAsync(out, e, 16, DeviceToHost, b);
  cudaStreamSynchronize(b);
  return *in = *out;
}

void plain_peer_copy_does_not_hold_the_host(void) {
  int *in = pinned(16), *d = on_gpu(16);
  cudaMemcpyAsync(d, in, 16, HostToDevice, 0);
  cudaMemcpyPeer(on_gpu(16), 1, d, 0, 16);
  *in = 0; // want: async-host-access error
}

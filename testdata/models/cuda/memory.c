// The level follows the kind of memory, and each kind of copy has its own buffers.
// tolerates: device-memory-leak
#include "cuda.h"
#include <stdlib.h>

void pageable_freed(int *d, cudaStream_t s) {
  int *h = calloc(4, sizeof *h);
  cudaMemcpyAsync(d, h, 4 * sizeof *h, HostToDevice, s);
  free(h); // want: async-use-after-free warning
}

void pinned_freed(int *d, cudaStream_t s) {
  int *h;
  cudaMallocHost((void **)&h, 16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaFreeHost(h); // want: async-use-after-free error
}

void registered_overwritten(int *d, cudaStream_t s) {
  int *h = calloc(4, sizeof *h);
  cudaHostRegister(h, 16, 0);
  cudaMemcpyAsync(d, h, 16, HostToDevice, s);
  h[3] = 1; // want: async-host-access error
}

int source_only_read(int *d, cudaStream_t s) {
  int h[4] = {1, 2, 3, 4};
  cudaMemcpyAsync(d, h, 2 * sizeof *h, HostToDevice, s);
  h[2] = h[0];
  cudaStreamSynchronize(s);
  return h[2];
}

int managed_set(cudaStream_t s) {
  int *m;
  cudaMallocManaged((void **)&m, 16, 1);
  cudaMemsetAsync(m, 0, 16, s);
  return m[0]; // want: async-host-access error
}

int host_to_host_blocks(cudaStream_t s) {
  int a = 1, b;
  cudaMemcpyAsync(&b, &a, sizeof a, HostToHost, s);
  return b;
}

int device_memory_on_the_host(void) {
  int *d;
  cudaMalloc((void **)&d, 16);
  int first = d[0]; // want: wrong-address-space
  cudaFree(d);
  return first;
}

void gaps_between_rows(float *d, cudaStream_t s) {
  float rows[4][8];
  cudaMemcpy2DAsync(rows, sizeof rows[0], d, 16, 16, 4, DeviceToHost, s);
  rows[0][6] = 0;
  rows[0][1] = 0; // want: async-host-access
  cudaStreamSynchronize(s);
}

void inside_a_struct(float *d, cudaStream_t s) {
  float cube[64] = {0};
  struct cudaMemcpy3DParms shape = {.srcPtr = {cube, 16}, .dstPtr = {d, 16}, .extent = {16, 4, 1}, .kind = HostToDevice};
  cudaMemcpy3DAsync(&shape, s); // want: async-local-escape
}

void only_the_struct_dies(float *d, float *h, cudaStream_t s) {
  struct cudaMemcpy3DParms shape = {.srcPtr = {h, 16}, .dstPtr = {d, 16}, .extent = {16, 4, 1}, .kind = HostToDevice};
  cudaMemcpy3DAsync(&shape, s);
}

void batch_in_stream_order(int *d, const int *h, cudaStream_t s) {
  int second = 2;
  void *to[] = {d, d + 1};
  const void *from[] = {h, &second};
  size_t sizes[] = {4, 4}, first = 0;
  struct cudaMemcpyAttributes how = {cudaMemcpySrcAccessOrderStream};
  cudaMemcpyBatchAsync(to, from, sizes, 2, &how, &first, 1, s); // want: async-local-escape error
}

void batch_read_during_the_call(int *d, const int *h, cudaStream_t s) {
  int second = 2;
  void *to[] = {d, d + 1};
  const void *from[] = {h, &second};
  size_t sizes[] = {4, 4}, first = 0;
  struct cudaMemcpyAttributes how = {cudaMemcpySrcAccessOrderDuringApiCall};
  cudaMemcpyBatchAsync(to, from, sizes, 2, &how, &first, 1, s);
}

int driver_without_wait(CUdeviceptr d, cudaStream_t s) {
  static int h;
  cuMemcpyDtoHAsync(&h, d, sizeof h, s);
  return h; // want: async-host-access
}

int driver_with_wait(CUdeviceptr d, cudaStream_t s) {
  int h;
  cuMemcpyDtoHAsync(&h, d, sizeof h, s);
  cuCtxSynchronize();
  return h;
}

static void make_ramp(void *where) {
  for (int i = 0; i < 4; i++)
    ((int *)where)[i] = i;
}

static void fill_and_upload(int *h, int *d, cudaStream_t s) {
  cudaLaunchHostFunc(s, make_ramp, h);
  cudaMemcpyAsync(d, h, 16, HostToDevice, s);
  cudaStreamSynchronize(s);
}

void pinned_upload_keeps_its_turn(int *d, cudaStream_t s) { fill_and_upload(pinned(16), d, s); }

void pageable_upload_is_staged_at_once(int *d, cudaStream_t s) {
  int h[4];
  cudaLaunchHostFunc(s, make_ramp, h);
  cudaMemcpyAsync(d, h, 16, HostToDevice, s); // want: missing-depend warning
  cudaStreamSynchronize(s);
}

void pageable_download_then_upload(int *d, int *e, cudaStream_t s) {
  int h[4];
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaMemcpyAsync(e, h, 16, HostToDevice, s);
  cudaStreamSynchronize(s);
}

int default_kind_between_host_buffers_blocks(cudaStream_t s) {
  int a = 1, b;
  cudaMemcpyAsync(&b, &a, sizeof a, cudaMemcpyDefault, s);
  return b;
}

int a_copy_between_a_callers_device_blocks_does_not_wait(int *d, int *other) {
  int *h = pinned(16);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, 0);
  cudaMemcpy(other, d, 16, DeviceToDevice);
  return *h; // want: async-host-access error
}

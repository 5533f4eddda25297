#include <stdlib.h>
typedef struct ihipStream_t *hipStream_t;
enum { HostToDevice = 1, DeviceToHost };
int hipHostMalloc(void **, size_t, unsigned), hipHostFree(void *);
int hipMemcpyAsync(void *, const void *, size_t, int, hipStream_t);
int hipMemcpyWithStream(void *, const void *, size_t, int, hipStream_t);
int hipMemcpy2DAsync(void *, size_t, const void *, size_t, size_t, size_t, int, hipStream_t);
int hipStreamCreate(hipStream_t *), hipStreamSynchronize(hipStream_t), hipStreamDestroy(hipStream_t);
int cudaDeviceSynchronize(void);

void linear_from_pageable(int *d, hipStream_t s) {
  int h = 1;
  hipMemcpyAsync(d, &h, sizeof h, HostToDevice, s); // want: async-local-escape note
}

void pitched_from_pageable(int *d, hipStream_t s) {
  int h[4][4] = {0};
  hipMemcpy2DAsync(d, 16, h, 16, 16, 4, HostToDevice, s); // want: async-local-escape warning
}

static int *download(int *d, hipStream_t s) {
  int *h;
  hipHostMalloc((void **)&h, sizeof *h, 0);
  hipMemcpyAsync(h, d, sizeof *h, DeviceToHost, s);
  return h;
}

void freeing_pinned_memory_waits(int *d, hipStream_t s) { hipHostFree(download(d, s)); }

int copy_with_stream_completes_it(int *d, hipStream_t s) {
  int other, *h = download(d, s);
  hipMemcpyWithStream(&other, d, sizeof other, DeviceToHost, s);
  return *h + other;
}

int null_stream_waits_for_the_others(int *d) {
  hipStream_t s;
  hipStreamCreate(&s);
  int *h = download(d, s);
  hipStreamSynchronize(0);
  return *h;
}

int another_api_completes_nothing(int *d, hipStream_t s) {
  int *h = download(d, s);
  cudaDeviceSynchronize();
  hipStreamDestroy(s);
  return *h; // want: async-host-access error
}

// tolerates: device-memory-leak uninit-device-read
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

int hipMalloc(void **, size_t), hipFreeAsync(void *, hipStream_t), hipSetDevice(int), hipDeviceSynchronize(void);
int hipMemset(void *, int, size_t), hipMemcpyDtoD(void *, void *, size_t), hipMemcpyAtoH(void *, void *, size_t, size_t);

static int *on_gpu(void) {
  int *d;
  hipMalloc((void **)&d, sizeof *d);
  return d;
}

int work_on_the_device_has_its_turn_and_does_not_hold_the_host(void) {
  int *d = on_gpu(), *h;
  hipHostMalloc((void **)&h, sizeof *h, 0);
  hipMemcpyAsync(h, d, sizeof *h, DeviceToHost, 0);
  hipMemset(d, 0, sizeof *d);
  hipMemcpyDtoD(d, on_gpu(), sizeof *d);
  return *h; // want: async-host-access error
}

int copy_from_an_array_waits(int *d, void *array) {
  int other, *h = download(d, 0);
  hipMemcpyAtoH(&other, array, 0, sizeof other);
  return *h + other;
}

void later_row(int *d, hipStream_t s) {
  int(*h)[8];
  hipHostMalloc((void **)&h, 4 * sizeof *h, 0);
  hipMemcpy2DAsync(h, sizeof *h, d, 16, 16, 4, DeviceToHost, s);
  h[2][5] = 0;
  h[2][1] = 0; // want: async-host-access error
}

void freed_in_another_stream(void) {
  hipStream_t a, b;
  hipStreamCreate(&a), hipStreamCreate(&b);
  int *d = on_gpu(), *e = on_gpu();
  download(d, a), download(e, a);
  hipFreeAsync(e, a);
  hipFreeAsync(d, b); // want: async-use-after-free error
}

int waited_on_another_device(int *d) {
  hipSetDevice(0);
  int *first;
  hipHostMalloc((void **)&first, sizeof *first, 0);
  hipMemcpyAsync(first, d, sizeof *first, DeviceToHost, 0);
  hipSetDevice(1);
  int *second = download(d, 0);
  hipDeviceSynchronize();
  int sum = *second;
  return sum + *first; // want: async-host-access error
}

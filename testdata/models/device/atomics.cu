#include "gpu.h"

__global__ void count_from_nothing(int *total) { atomicAdd(total, 1); }
void sum_is_not_cleared() {
  int *total = blank<int>(1);
  count_from_nothing<<<4, 64>>>(total); // want: uninit-device-read
  finish(total, 1);
}

__global__ void count(int *total) { atomicAdd(total, 1); }
void ok_sum_is_cleared() {
  int *total = zeros<int>(1);
  count<<<4, 64>>>(total);
  finish(total, 1);
}

__global__ void mark(int *flag) { atomicExch(flag, 1); }
void ok_exchange_gives_the_first_value() {
  int *flag = blank<int>(1);
  mark<<<4, 64>>>(flag);
  finish(flag, 1);
}

__global__ void raise_too_many(int *peaks) { atomicMax(&peaks[threadIdx.x], 3); } // want: access-outside-section
void more_threads_than_bins() {
  int *peaks = zeros<int>(32);
  raise_too_many<<<1, 64>>>(peaks);
  finish(peaks, 32);
}

__global__ void raise_each(int *peaks) { atomicMax(&peaks[threadIdx.x], 3); }
void ok_a_bin_for_each_thread() {
  int *peaks = zeros<int>(64);
  raise_each<<<1, 64>>>(peaks);
  finish(peaks, 64);
}

__global__ void claim(int *owner) { atomicCAS(owner, 0, 1); }
void host_variable() {
  int owner = 0;
  claim<<<1, 64>>>(&owner); // want: wrong-address-space
}

void sum_is_not_fetched() {
  int sum = 0, *total = blank<int>(1);
  cudaMemcpy(total, &sum, sizeof sum, cudaMemcpyHostToDevice);
  count<<<4, 64>>>(total);
  printf("%d\n", sum); // want: stale-host-read
  cudaFree(total);
}

void ok_sum_is_fetched() {
  int sum = 0, *total = blank<int>(1);
  cudaMemcpy(total, &sum, sizeof sum, cudaMemcpyHostToDevice);
  count<<<4, 64>>>(total);
  cudaMemcpy(&sum, total, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%d\n", sum);
  cudaFree(total);
}

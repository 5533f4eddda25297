// The fixtures are written for CUDA, and run as HIP too.
#pragma once
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define cudaMalloc hipMalloc
#define cudaMemset hipMemset
#define cudaMemcpy hipMemcpy
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaMemcpyHostToDevice hipMemcpyHostToDevice
#define cudaFree hipFree
#define cudaDeviceSynchronize hipDeviceSynchronize
#define cudaStream_t hipStream_t
#endif
#include <stdio.h>

template <class T> T *blank(int n) {
  T *block;
  cudaMalloc((void **)&block, n * sizeof(T));
  return block;
}

template <class T> T *zeros(int n) {
  T *block = blank<T>(n);
  cudaMemset(block, 0, n * sizeof(T));
  return block;
}

// Reads the first n elements, and frees the block.
template <class T> void finish(T *block, int n) {
  T host[1024];
  cudaMemcpy(host, block, n * sizeof(T), cudaMemcpyDeviceToHost);
  fwrite(host, sizeof(T), n, stdout);
  cudaFree(block);
}

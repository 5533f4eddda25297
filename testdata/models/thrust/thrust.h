// The fixtures run as CUDA and as HIP, and on Thrust itself or on a stand-in.
#pragma once
#ifdef __HIP__
#include <hip/hip_runtime.h>
#define cudaStream_t hipStream_t
#define cudaStreamCreate hipStreamCreate
#define cudaStreamSynchronize hipStreamSynchronize
#define cudaMalloc hipMalloc
#define cudaMallocManaged hipMallocManaged
#define cudaMemcpy hipMemcpy
#define cudaMemcpyDeviceToHost hipMemcpyDeviceToHost
#define cudaFree hipFree
#define cuda_cub hip_rocprim
#endif
#include <stdio.h>
#include <utility>
#include <vector>

#ifdef REAL_THRUST
#include <thrust/copy.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/host_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/scan.h>
#include <thrust/sequence.h>
#include <thrust/sort.h>
#include <thrust/universal_vector.h>
#else
#include "external/thrust.h"
#endif

template <class T> T *raw(thrust::device_vector<T> &v) { return thrust::raw_pointer_cast(v.data()); }

template <class T> T *blank(int n) {
  T *block;
  cudaMalloc((void **)&block, n * sizeof(T));
  return block;
}

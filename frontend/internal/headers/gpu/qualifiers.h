/* The words that CUDA and HIP add to C++. In a plain file they mean nothing. */
#pragma once
#pragma GCC system_header
#if defined __CUDA__ || defined __HIP__
#define __omplint_gpu(attribute) __attribute__((attribute))
#include "managed.h"
#else
#define __omplint_gpu(attribute)
#define __managed__
#endif
#ifndef __host__
#define __host__ __omplint_gpu(host)
#endif
#ifndef __device__
#define __device__ __omplint_gpu(device)
#endif
#ifndef __global__
#define __global__ __omplint_gpu(global)
#define __shared__ __omplint_gpu(shared)
#define __constant__ __omplint_gpu(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __launch_bounds__(...)
#define __maxnreg__(count)
#define __grid_constant__
#if __clang_major__ < 15 && (defined __CUDA__ || defined __HIP__)
#define __noinline__ __attribute__((noinline))
#endif

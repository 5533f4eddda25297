/* Read before a CUDA file, where there is a toolkit. */
#pragma GCC system_header

/* Clang's threadIdx and its like are classes with properties. They give way to the plain variables
   that nvcc has, and with those cuRAND's kernels can wait until a program includes them. */
#define threadIdx __clang_threadIdx
#define blockIdx __clang_blockIdx
#define blockDim __clang_blockDim
#define gridDim __clang_gridDim
#include <__clang_cuda_builtin_vars.h>
#include "grid.h"
#define CURAND_MTGP32_KERNEL_H

/* A quarter of the text would be the assembly behind this builtin of nvcc's, which is never lowered. */
#if __cplusplus >= 201103L
#define __CLANG_CUDA_TEXTURE_INTRINSICS_H__
template <class... _T> __attribute__((device)) void __nv_tex_surf_handler(const char *, _T...);
#endif

/* CUDA 13.2 defines this in a header that Clang leaves out. */
#if __clang_major__ < 22
#define _NV_RSQRT_SPECIFIER
#endif

#define __OMPLINT_IN_CLANG_WRAPPER
#include <__clang_cuda_runtime_wrapper.h>
#undef __OMPLINT_IN_CLANG_WRAPPER
#undef CURAND_MTGP32_KERNEL_H
#include "managed.h"
#include "nvcc.h"

/* HIP's runtime API and what its kernels may call, for machines with no toolkit. */
#pragma once
#pragma GCC system_header
#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include "hip_runtime_api.h"
#ifdef __HIP__
#include <thread>
#include "../../grid.h"
#include "../../device.h"
#include "../../hip-device.h"

extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = 0);
#define hipLaunchKernelGGL(kernel, ...) __omplint_launch((kernel), __VA_ARGS__)
#define __omplint_launch(kernel, grid, block, bytes, stream, ...) kernel<<<(grid), (block), (bytes), (stream)>>>(__VA_ARGS__)
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#endif

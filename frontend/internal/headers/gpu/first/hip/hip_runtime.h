/* Each version of HIP has classes of its own for threadIdx and its like. They give way to plain variables. */
#pragma once
#pragma GCC system_header
#ifdef __HIP__
#if __has_include(<hip/amd_detail/amd_hip_common.h>)
#include <hip/amd_detail/amd_hip_common.h> /* which decides what the vector types are */
#endif
#include <hip/hip_runtime_api.h> /* whose structs have members of these names */
#define threadIdx __hip_threadIdx
#define blockIdx __hip_blockIdx
#define blockDim __hip_blockDim
#define gridDim __hip_gridDim
#endif
#include_next <hip/hip_runtime.h>
#ifdef __HIP__
#include "../../grid.h"
#include "../../managed.h"
#endif

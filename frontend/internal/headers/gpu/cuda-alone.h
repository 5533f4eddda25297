/* Read before a CUDA file, where there is no toolkit. Clang's own headers declare the arithmetic. */
#pragma GCC system_header
#include <__clang_cuda_math_forward_declares.h>
#define __CUDACC__
#include <climits>
#include <cmath>
#include <cstdlib>
#include <stdlib.h>
#include <string.h>
#include "cuda/cuda.h"
#include "cuda/cuda_runtime.h"
#include <__clang_cuda_libdevice_declares.h>
#include <__clang_cuda_device_functions.h>
#include <__clang_cuda_math.h>
#include <__clang_cuda_cmath.h>
#include <__clang_cuda_complex_builtins.h>
#include "grid.h"
#include "device.h"

extern "C" {
unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
__device__ cudaError_t cudaLaunchDevice(void *, void *, dim3, dim3, unsigned, cudaStream_t);
__device__ void *cudaGetParameterBuffer(size_t, size_t);
__device__ void *malloc(size_t), free(void *);
}
namespace std {
using ::free;
using ::malloc;
}
__device__ const int warpSize = 32;
#include "nvcc.h"

#include <hip/hip_runtime.h>

__managed__ int total;

template <class T, int step> __global__ void fill(T *p) { p[hipBlockIdx_x * hipBlockDim_x + threadIdx.x] = step; }

void launches(int *p, hipStream_t stream) {
  hipLaunchKernelGGL(HIP_KERNEL_NAME(fill<int, 2>), dim3(3, 4), 64, 0, stream, p);
  fill<int, 2><<<total, 1>>>(p);
}

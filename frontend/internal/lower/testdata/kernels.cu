__device__ int counter;
__constant__ float weights[4];
__managed__ int total;
__device__ __managed__ int other;

__host__ int side() { return 1; }
__device__ int side() { return 2; }

template <class T> __global__ void scale(T *p, int n = 7) {
  extern __shared__ float staged[];
  __shared__ int flags[4];
  static int calls;
  p[blockIdx.x * blockDim.x + threadIdx.x] = staged[threadIdx.y] + flags[calls] + side();
  [=](int i) { p[i] = gridDim.z; }(n);
}

__global__ void intrinsics(float *p, float4 *v) {
  dim3 where = threadIdx;
  atomicAdd(p, __ldg(p + where.z));
  __syncthreads();
  v[0] = v[1];
  v[2].y = __shfl_sync(~0u, *p, 0);
  asm("ld.global.f32 %0, [%1];" : "=f"(p[1]) : "l"(v));
}

void launches(float *p, cudaStream_t stream, unsigned n) {
  scale<<<1, 2>>>(p);
  dim3 grid(4, n), block;
  block.x = 3;
  scale<float><<<grid, dim3(8, total), 16, stream>>>(p, side());
  void (*kernel)(float *, int) = scale<float>;
  kernel<<<dim3(block), (n + 31) / 32>>>(p, 3);
  dim3 several[2], listed[] = {4, {5, 6}};
  scale<float> << <7, (n >> 1) >> > (p);
}

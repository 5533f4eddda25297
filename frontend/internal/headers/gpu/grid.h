/* The variables that tell a thread where it stands, in the one form that lowering knows. */
#undef threadIdx
#undef blockIdx
#undef blockDim
#undef gridDim
#ifdef __HIP__
extern const __attribute__((device)) dim3 threadIdx, blockIdx;
#else
extern const __attribute__((device)) uint3 threadIdx, blockIdx;
#endif
extern const __attribute__((device)) dim3 blockDim, gridDim;

#ifdef __HIP__
#undef hipThreadIdx_x
#define hipThreadIdx_x (threadIdx.x)
#undef hipThreadIdx_y
#define hipThreadIdx_y (threadIdx.y)
#undef hipThreadIdx_z
#define hipThreadIdx_z (threadIdx.z)
#undef hipBlockIdx_x
#define hipBlockIdx_x (blockIdx.x)
#undef hipBlockIdx_y
#define hipBlockIdx_y (blockIdx.y)
#undef hipBlockIdx_z
#define hipBlockIdx_z (blockIdx.z)
#undef hipBlockDim_x
#define hipBlockDim_x (blockDim.x)
#undef hipBlockDim_y
#define hipBlockDim_y (blockDim.y)
#undef hipBlockDim_z
#define hipBlockDim_z (blockDim.z)
#undef hipGridDim_x
#define hipGridDim_x (gridDim.x)
#undef hipGridDim_y
#define hipGridDim_y (gridDim.y)
#undef hipGridDim_z
#define hipGridDim_z (gridDim.z)
#endif

// As much of CUDA's interface as the fixtures use.
#include <stddef.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef unsigned long long CUdeviceptr;
enum { cudaSuccess, cudaErrorNotReady = 600, cudaStreamNonBlocking = 1 };
enum { HostToHost, HostToDevice, DeviceToHost, DeviceToDevice };
enum { InStreamOrder = 1, DuringApiCall };
struct cudaMemcpyAttributes { int srcAccessOrder; };
struct cudaPos { size_t x, y, z; };
struct cudaPitchedPtr { void *ptr; size_t pitch; };
struct cudaMemcpy3DParms { struct cudaPos srcPos, dstPos; struct cudaPitchedPtr srcPtr, dstPtr; int kind; };
#define cudaStreamLegacy ((cudaStream_t)1)
#define cuMemcpyDtoHAsync cuMemcpyDtoHAsync_v2

int cudaSetDevice(int);
int cudaMalloc(void **, size_t), cudaMallocHost(void **, size_t), cudaMallocManaged(void **, size_t, unsigned);
int cudaFree(void *), cudaFreeHost(void *), cudaFreeAsync(void *, cudaStream_t), cudaHostRegister(void *, size_t, unsigned);
int cudaMemcpy(void *, const void *, size_t, int);
int cudaMemcpyAsync(void *, const void *, size_t, int, cudaStream_t);
int cudaMemcpy2DAsync(void *, size_t, const void *, size_t, size_t, size_t, int, cudaStream_t);
int cudaMemcpy3DAsync(const struct cudaMemcpy3DParms *, cudaStream_t);
int cudaMemcpyBatchAsync(void *const *, const void *const *, const size_t *, size_t, struct cudaMemcpyAttributes *, size_t *, size_t, cudaStream_t);
int cudaMemsetAsync(void *, int, size_t, cudaStream_t);
int cudaStreamCreate(cudaStream_t *), cudaStreamCreateWithFlags(cudaStream_t *, unsigned), cudaStreamDestroy(cudaStream_t);
int cudaStreamSynchronize(cudaStream_t), cudaStreamQuery(cudaStream_t), cudaDeviceSynchronize(void);
int cudaStreamWaitEvent(cudaStream_t, cudaEvent_t, unsigned);
int cudaEventCreate(cudaEvent_t *), cudaEventRecord(cudaEvent_t, cudaStream_t), cudaEventSynchronize(cudaEvent_t), cudaEventQuery(cudaEvent_t);
int cudaLaunchHostFunc(cudaStream_t, void (*)(void *), void *);
int cudaGraphCreate(cudaGraph_t *, unsigned), cudaGraphInstantiate(cudaGraphExec_t *, cudaGraph_t, unsigned long long);
int cudaGraphAddMemcpyNode1D(cudaGraphNode_t *, cudaGraph_t, const cudaGraphNode_t *, size_t, void *, const void *, size_t, int);
int cudaGraphLaunch(cudaGraphExec_t, cudaStream_t);
int cudaStreamBeginCapture(cudaStream_t, int), cudaStreamEndCapture(cudaStream_t, cudaGraph_t *);
int cuMemcpyDtoHAsync(void *, CUdeviceptr, size_t, cudaStream_t), cuCtxSynchronize(void);
#ifdef __cplusplus
}
#endif

/* CUDA's runtime API, for machines with no toolkit. It is that of 12.9, and in C++ also takes the forms of 13. */
#ifndef __CUDA_RUNTIME_API_H__
#define __CUDA_RUNTIME_API_H__
#pragma GCC system_header
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12090
#define CUDARTAPI
#define CUDART_CB
#include <limits.h>
#include <stddef.h>
#include "../vectors.h"

#define _G(name) cuda##name
#define _G2(verb, name) verb##cuda##name
#define _Status cudaError_t
#include "../begin.h"

typedef enum cudaError {
#include "../errors.h"
  cudaErrorCudartUnloading = 4, cudaErrorInvalidHostPointer = 16, cudaErrorDevicesUnavailable = 46, cudaErrorNoKernelImageForDevice = 209,
  cudaErrorECCUncorrectable = 214, cudaErrorLaunchTimeout = 702, cudaErrorMisalignedAddress = 716, cudaErrorNotPermitted = 800
} cudaError, cudaError_t;
typedef struct CUstream_st *cudaStream_t;
typedef struct CUevent_st *cudaEvent_t;
typedef struct CUgraph_st *cudaGraph_t;
typedef struct CUgraphExec_st *cudaGraphExec_t;
typedef struct CUgraphNode_st *cudaGraphNode_t;
typedef struct CUmemPoolHandle_st *cudaMemPool_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef struct cudaExecutionContext_st *cudaExecutionContext_t;
typedef struct cudaGraphEdgeData_st cudaGraphEdgeData;
typedef unsigned long long cudaTextureObject_t, cudaSurfaceObject_t;
#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
#include "../types.h"

_Enum(Limit, cudaLimitStackSize, cudaLimitPrintfFifoSize, cudaLimitMallocHeapSize, cudaLimitDevRuntimeSyncDepth,
      cudaLimitDevRuntimePendingLaunchCount, cudaLimitMaxL2FetchGranularity, cudaLimitPersistingL2CacheSize)
_Enum(FuncCache, cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1, cudaFuncCachePreferEqual)
#define _A(name) cudaDevAttr##name
_Enum(DeviceAttr, _A(MaxThreadsPerBlock) = 1, _A(MaxBlockDimX), _A(MaxBlockDimY), _A(MaxBlockDimZ), _A(MaxGridDimX), _A(MaxGridDimY),
      _A(MaxGridDimZ), _A(MaxSharedMemoryPerBlock), _A(TotalConstantMemory), _A(WarpSize), _A(MaxPitch), _A(MaxRegistersPerBlock), _A(ClockRate),
      _A(TextureAlignment), _A(GpuOverlap), _A(MultiProcessorCount), _A(KernelExecTimeout), _A(Integrated), _A(CanMapHostMemory), _A(ComputeMode),
      _A(ConcurrentKernels) = 31, _A(EccEnabled), _A(PciBusId), _A(PciDeviceId), _A(TccDriver), _A(MemoryClockRate), _A(GlobalMemoryBusWidth),
      _A(L2CacheSize), _A(MaxThreadsPerMultiProcessor), _A(AsyncEngineCount), _A(UnifiedAddressing), _A(ComputeCapabilityMajor) = 75,
      _A(ComputeCapabilityMinor), _A(MaxSharedMemoryPerMultiprocessor) = 81, _A(MaxRegistersPerMultiprocessor), _A(ManagedMemory),
      _A(PageableMemoryAccess) = 88, _A(ConcurrentManagedAccess), _A(CooperativeLaunch) = 95, _A(MaxSharedMemoryPerBlockOptin) = 97,
      _A(MaxBlocksPerMultiprocessor) = 106, _A(MemoryPoolsSupported) = 115)
#undef _A
_Enum(MemcpySrcAccessOrder, cudaMemcpySrcAccessOrderInvalid, cudaMemcpySrcAccessOrderStream, cudaMemcpySrcAccessOrderDuringApiCall,
      cudaMemcpySrcAccessOrderAny)
enum { cudaGraphInstantiateFlagAutoFreeOnLaunch = 1, cudaEventRecordDefault = 0, cudaEventRecordExternal, cudaHostRegisterReadOnly = 8 };

_Struct(DeviceProp, _DeviceMembers int __rest[71];)
_Struct(TextureDesc, _TextureMembers int disableTrilinearOptimization, seamlessCubemap;)
_Struct(PointerAttributes, cudaMemoryType type; int device; void *devicePointer, *hostPointer;)
_Struct(FuncAttributes, _Size sharedSizeBytes, constSizeBytes, localSizeBytes; int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion,
        cacheModeCA, maxDynamicSharedSizeBytes, preferredShmemCarveout, __rest[22];)
_Struct(KernelNodeParams, void *func; dim3 gridDim, blockDim; unsigned sharedMemBytes; void **kernelParams, **extra;)
_Struct(MemsetParams, void *dst; _Size pitch; unsigned value, elementSize; _Size width, height;)
_Struct(Memcpy3DPeerParms, _Array srcArray; cudaPos srcPos; cudaPitchedPtr srcPtr; int srcDevice;
        _Array dstArray; cudaPos dstPos; cudaPitchedPtr dstPtr; int dstDevice; cudaExtent extent;)
_Struct(MemcpyAttributes, cudaMemcpySrcAccessOrder srcAccessOrder; cudaMemLocation srcLocHint, dstLocHint; unsigned flags;)
typedef struct cudaLaunchAttribute_st cudaLaunchAttribute;
typedef struct cudaLaunchConfig_st {
  dim3 gridDim, blockDim; _Size dynamicSmemBytes; _Stream stream; cudaLaunchAttribute *attrs; unsigned numAttrs;
} cudaLaunchConfig_t;
typedef struct cudaGraphInstantiateParams_st {
  unsigned long long flags; _Stream uploadStream; _Node errNode_out; int result_out;
} cudaGraphInstantiateParams;
typedef struct cudaGraphExecUpdateResultInfo_st { cudaGraphExecUpdateResult result; _Node errorNode, errorFromNode; } cudaGraphExecUpdateResultInfo;
_Enum(Memcpy3DOperandType, cudaMemcpyOperandTypePointer = 1, cudaMemcpyOperandTypeArray)
_Struct(Offset3D, _Size x, y, z;)
_Struct(Memcpy3DOperand, cudaMemcpy3DOperandType type; union {
  struct { void *ptr; _Size rowLength, layerHeight; cudaMemLocation locHint; } ptr;
  struct { _Array array; cudaOffset3D offset; } array;
} op;)
_Struct(Memcpy3DBatchOp, cudaMemcpy3DOperand src, dst; cudaExtent extent; cudaMemcpySrcAccessOrder srcAccessOrder; unsigned flags;)
struct cudaGraphNodeParams;

#define _Properties cudaDeviceProp
#define _PointerAttributes cudaPointerAttributes
#define _Attribute cudaDeviceAttr
#define _Limit cudaLimit
#define _Cache cudaFuncCache
#include "../calls.h"

_Call(ThreadSynchronize)(void); _Call(ThreadExit)(void);
_Call(ExecutionCtxSynchronize)(cudaExecutionContext_t);
_Call(ExecutionCtxRecordEvent)(cudaExecutionContext_t, _Event); _Call(ExecutionCtxWaitEvent)(cudaExecutionContext_t, _Event);
_Call(Memcpy3DPeer)(const cudaMemcpy3DPeerParms *); _Call(Memcpy3DPeerAsync)(const cudaMemcpy3DPeerParms *, _Stream _Or(0));
_Call(MemcpyToArrayAsync)(_Array, _Size, _Size, const void *, _Size, _Kind, _Stream _Or(0));
_Call(MemcpyFromArrayAsync)(void *, cudaArray_const_t, _Size, _Size, _Size, _Kind, _Stream _Or(0));
_Call(MemcpyArrayToArray)(_Array, _Size, _Size, cudaArray_const_t, _Size, _Size, _Size, _Kind _Or(cudaMemcpyDeviceToDevice));
_Call(MemcpyBatchAsync)(void **, void **, _Size *, _Size, cudaMemcpyAttributes *, _Size *, _Size, _Size *, _Stream);
_Call(MemcpyWithAttributesAsync)(void *, const void *, _Size, cudaMemcpyAttributes *, _Stream);
_Call(Memcpy3DBatchAsync)(_Size, struct cudaMemcpy3DBatchOp *, _Size *, unsigned long long, _Stream);
_Call(Memcpy3DWithAttributesAsync)(struct cudaMemcpy3DBatchOp *, unsigned long long, _Stream);
_Call(MemPrefetchBatchAsync)(void **, _Size *, _Size, cudaMemLocation *, _Size *, _Size, unsigned long long, _Stream);
_Call(MemDiscardAndPrefetchBatchAsync)(void **, _Size *, _Size, cudaMemLocation *, _Size *, _Size, unsigned long long, _Stream);
_Call(MemDiscardBatchAsync)(void **, _Size *, _Size, unsigned long long, _Stream);
_Call(LaunchCooperativeKernel)(const void *, dim3, dim3, void **, _Size, _Stream);
_Call(LaunchKernelExC)(const cudaLaunchConfig_t *, const void *, void **);
#if __cplusplus >= 201103L
extern "C++" template <class... _P, class... _A> _Call(LaunchKernelEx)(const cudaLaunchConfig_t *, void (*)(_P...), _A &&...);
#endif
_Call(GraphInstantiate)(_Exec *, _Graph, unsigned long long _Or(0)); _Call(GraphExecUpdate)(_Exec, _Graph, cudaGraphExecUpdateResultInfo *);
_Call(GraphAddNode)(_NewNode, struct cudaGraphNodeParams *);
_Call(GraphNodeSetParams)(_Node, struct cudaGraphNodeParams *); _Call(GraphExecNodeSetParams)(_Exec, _Node, struct cudaGraphNodeParams *);

#ifdef __cplusplus
extern "C++" {
_Call(EventCreate)(_Event *, unsigned);
_Call(GraphInstantiate)(_Exec *, _Graph, _Node *, char *, _Size); _Call(GraphExecUpdate)(_Exec, _Graph, _Node *, cudaGraphExecUpdateResult *);
_Call(MemAdvise)(const void *, _Size, cudaMemoryAdvise, cudaMemLocation);
_Call(MemPrefetchAsync)(const void *, _Size, cudaMemLocation, unsigned, _Stream = 0);
_Call(MemcpyBatchAsync)(void *const *, const void *const *, const _Size *, _Size, cudaMemcpyAttributes *, _Size *, _Size, _Stream);
}
#endif
#include "../end.h"
#endif

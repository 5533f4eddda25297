/* HIP's runtime API on AMD's platform, for machines with no toolkit. It is that of 6.3. */
#ifndef HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#define HIP_INCLUDE_HIP_HIP_RUNTIME_API_H
#pragma GCC system_header
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include "../../vectors.h"
#include "hip_version.h"

#define _G(name) hip##name
#define _G2(verb, name) verb##hip##name
#define _Status hipError_t
#include "../../begin.h"

typedef enum hipError_t {
#include "../../errors.h"
  hipErrorOutOfMemory = 2, hipErrorNotInitialized, hipErrorDeinitialized, hipErrorInvalidContext = 201, hipErrorNoBinaryForGpu = 209,
  hipErrorInvalidHandle = 400, hipErrorNotFound = 500, hipErrorLaunchTimeOut = 702
} hipError_t;
typedef struct ihipStream_t *hipStream_t;
typedef struct ihipEvent_t *hipEvent_t;
typedef struct ihipGraph *hipGraph_t;
typedef struct hipGraphExec *hipGraphExec_t;
typedef struct hipGraphNode *hipGraphNode_t;
typedef struct ihipMemPoolHandle_t *hipMemPool_t;
typedef struct ihipCtx_t *hipCtx_t;
typedef struct ihipModule_t *hipModule_t;
typedef struct ihipModuleSymbol_t *hipFunction_t;
typedef struct _hipGraphicsResource *hipGraphicsResource_t;
typedef struct __hip_texture *hipTextureObject_t;
typedef struct __hip_surface *hipSurfaceObject_t;
typedef struct hipGraphEdgeData hipGraphEdgeData;
typedef struct hipArrayMapInfo hipArrayMapInfo;
typedef void *hipDeviceptr_t, *hipExternalSemaphore_t;
typedef int hipDevice_t;
#define hipStreamLegacy ((hipStream_t)1)
#define hipStreamPerThread ((hipStream_t)2)
#define HIP_SYMBOL(symbol) symbol
#include "../../types.h"

_Enum(Limit_t, hipLimitStackSize, hipLimitPrintfFifoSize, hipLimitMallocHeapSize)
_Enum(FuncCache_t, hipFuncCachePreferNone, hipFuncCachePreferShared, hipFuncCachePreferL1, hipFuncCachePreferEqual)
#define _A(name) hipDeviceAttribute##name
_Enum(DeviceAttribute_t, _A(EccEnabled), _A(AsyncEngineCount) = 2, _A(CanMapHostMemory), _A(ClockRate) = 5, _A(ComputeMode),
      _A(ConcurrentKernels) = 8, _A(ConcurrentManagedAccess), _A(CooperativeLaunch), _A(Integrated) = 16, _A(L2CacheSize) = 19,
      _A(ComputeCapabilityMajor) = 23, _A(ManagedMemory), _A(MaxBlocksPerMultiProcessor), _A(MaxBlockDimX), _A(MaxBlockDimY), _A(MaxBlockDimZ),
      _A(MaxGridDimX), _A(MaxGridDimY), _A(MaxGridDimZ), _A(MaxThreadsPerBlock) = 56, _A(MaxThreadsPerMultiProcessor), _A(MaxPitch),
      _A(MemoryBusWidth), _A(MemoryClockRate), _A(ComputeCapabilityMinor), _A(MultiprocessorCount) = 63, _A(PageableMemoryAccess) = 65,
      _A(PciBusId) = 67, _A(PciDeviceId), _A(MaxRegistersPerBlock) = 71, _A(MaxRegistersPerMultiprocessor), _A(MaxSharedMemoryPerBlock) = 74,
      _A(TotalConstantMemory) = 83, _A(WarpSize) = 87, _A(MemoryPoolsSupported), _A(MaxSharedMemoryPerMultiprocessor) = 10002)
#undef _A
enum {
  hipHostMallocDefault, hipHostMallocPortable, hipHostMallocMapped, hipHostMallocWriteCombined = 4, hipHostMallocNumaUser = 0x20000000,
  hipHostMallocCoherent = 0x40000000, hipDeviceMallocDefault = 0, hipDeviceMallocFinegrained, hipEventReleaseToDevice = 0x40000000
};
#define hipHostMallocNonCoherent 0x80000000
#define hipEventReleaseToSystem 0x80000000

/* gcnArch is HIP 5's, and many programs still print it. */
_Struct(DeviceProp_t, _DeviceMembers int __rest[102], gcnArch; char gcnArchName[256]; _Size maxSharedMemoryPerMultiProcessor; int clockInstructionRate, __last[11];)
_Struct(TextureDesc, _TextureMembers)
_Struct(PointerAttribute_t, hipMemoryType type; int device; void *devicePointer, *hostPointer; int isManaged; unsigned allocationFlags;)
_Struct(FuncAttributes, int binaryVersion, cacheModeCA; _Size constSizeBytes, localSizeBytes;
        int maxDynamicSharedSizeBytes, maxThreadsPerBlock, numRegs, preferredShmemCarveout, ptxVersion; _Size sharedSizeBytes;)
_Struct(KernelNodeParams, dim3 blockDim; void **extra, *func; dim3 gridDim; void **kernelParams; unsigned sharedMemBytes;)
_Struct(MemsetParams, void *dst; unsigned elementSize; _Size height, pitch; unsigned value; _Size width;)
_Struct(GraphInstantiateParams, _Node errNode_out; unsigned long long flags; int result_out; _Stream uploadStream;)
typedef struct hipLaunchParams_t { void *func; dim3 gridDim, blockDim; void **args; _Size sharedMem; _Stream stream; } hipLaunchParams;
_Struct(_Memcpy2D, _Size srcXInBytes, srcY; hipMemoryType srcMemoryType; const void *srcHost; void *srcDevice; _Array srcArray;
        _Size srcPitch, dstXInBytes, dstY; hipMemoryType dstMemoryType; void *dstHost, *dstDevice; _Array dstArray; _Size dstPitch, WidthInBytes, Height;)
typedef struct HIP_MEMCPY3D {
  _Size srcXInBytes, srcY, srcZ, srcLOD; hipMemoryType srcMemoryType; const void *srcHost; void *srcDevice; _Array srcArray; _Size srcPitch, srcHeight;
  _Size dstXInBytes, dstY, dstZ, dstLOD; hipMemoryType dstMemoryType; void *dstHost, *dstDevice; _Array dstArray; _Size dstPitch, dstHeight;
  _Size WidthInBytes, Height, Depth;
} HIP_MEMCPY3D;

#define _Properties hipDeviceProp_t
#define _PointerAttributes hipPointerAttribute_t
#define _Attribute hipDeviceAttribute_t
#define _Limit hipLimit_t
#define _Cache hipFuncCache_t
#include "../../calls.h"

_Call(Init)(unsigned); _Call(DeviceGet)(int *, int); _Call(DeviceGetName)(char *, int, int); _Call(DeviceTotalMem)(_Size *, int);
_Call(CtxCreate)(hipCtx_t *, unsigned, int); _Call(CtxDestroy)(hipCtx_t); _Call(CtxSynchronize)(void);
_Call(DevicePrimaryCtxReset)(int); _Call(DevicePrimaryCtxRelease)(int);
_Call(HostMalloc)(void **, _Size, unsigned); _Call(MemAllocHost)(void **, _Size); _Call(HostFree)(void *); _Call(ArrayDestroy)(_Array);
_Call(ExtMallocWithFlags)(void **, _Size, unsigned); _Call(MemAllocPitch)(void **, _Size *, _Size, _Size, unsigned);
_Call(MemMapArrayAsync)(hipArrayMapInfo *, unsigned, _Stream);
_Call(MemcpyWithStream)(void *, const void *, _Size, _Kind, _Stream);
#define _AlsoAsync(name, ...) _Call(name)(__VA_ARGS__); _Call(name##Async)(__VA_ARGS__, _Stream _Or(0));
_AlsoAsync(MemcpyHtoD, void *, void *, _Size) _AlsoAsync(MemcpyDtoH, void *, void *, _Size) _AlsoAsync(MemcpyDtoD, void *, void *, _Size)
_AlsoAsync(MemcpyHtoA, _Array, _Size, const void *, _Size) _AlsoAsync(MemcpyAtoH, void *, _Array, _Size, _Size)
_AlsoAsync(MemcpyParam2D, const hip_Memcpy2D *) _AlsoAsync(DrvMemcpy3D, const HIP_MEMCPY3D *)
_AlsoAsync(MemsetD8, void *, unsigned char, _Size) _AlsoAsync(MemsetD16, void *, unsigned short, _Size) _AlsoAsync(MemsetD32, void *, int, _Size)
#undef _AlsoAsync
_Call(MemcpyAtoD)(void *, _Array, _Size, _Size); _Call(MemcpyDtoA)(_Array, _Size, void *, _Size); _Call(MemcpyAtoA)(_Array, _Size, _Array, _Size, _Size);
_Call(DrvMemcpy2DUnaligned)(const hip_Memcpy2D *);
_Call(StreamWaitValue32)(_Stream, void *, uint32_t, unsigned, uint32_t _Or(~0u)); _Call(StreamWriteValue32)(_Stream, void *, uint32_t, unsigned);
_Call(StreamWaitValue64)(_Stream, void *, uint64_t, unsigned, uint64_t _Or(~0ull)); _Call(StreamWriteValue64)(_Stream, void *, uint64_t, unsigned);
_Call(ModuleLoad)(hipModule_t *, const char *); _Call(ModuleLoadData)(hipModule_t *, const void *); _Call(ModuleUnload)(hipModule_t);
_Call(ModuleGetFunction)(hipFunction_t *, hipModule_t, const char *);
_Call(ModuleLaunchKernel)(hipFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, _Stream, void **, void **);
_Call(LaunchCooperativeKernel)(const void *, dim3, dim3, void **, unsigned, _Stream);
_Call(ExtLaunchKernel)(const void *, dim3, dim3, void **, _Size, _Stream, _Event, _Event, int);
_Call(LaunchCooperativeKernelMultiDevice)(hipLaunchParams *, int, unsigned); _Call(ExtLaunchMultiKernelMultiDevice)(hipLaunchParams *, int, unsigned);
_Call(GraphInstantiate)(_Exec *, _Graph, _Node *, char *, _Size); _Call(GraphExecUpdate)(_Exec, _Graph, _Node *, hipGraphExecUpdateResult *);

#ifdef __cplusplus
extern "C++" {
template <class _T> _Call(HostMalloc)(_T **, _Size, unsigned = 0);
}
#endif
#include "../../end.h"
#endif

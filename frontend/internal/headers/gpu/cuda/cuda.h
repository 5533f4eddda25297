/* The common part of CUDA's driver API, for machines with no toolkit. */
#ifndef __cuda_cuda_h__
#define __cuda_cuda_h__
#pragma GCC system_header
#define CUDA_VERSION 12090
#define CUDAAPI
#define CUDA_CB
#include <stdint.h>
#include <stdlib.h>
#include "../qualifiers.h"

#define _G(name) cu##name
#define _Status CUresult
#include "../begin.h"

typedef enum cudaError_enum {
  CUDA_SUCCESS, CUDA_ERROR_INVALID_VALUE, CUDA_ERROR_OUT_OF_MEMORY, CUDA_ERROR_NOT_INITIALIZED, CUDA_ERROR_DEINITIALIZED, CUDA_ERROR_NO_DEVICE = 100,
  CUDA_ERROR_INVALID_DEVICE, CUDA_ERROR_INVALID_CONTEXT = 201, CUDA_ERROR_NOT_FOUND = 500, CUDA_ERROR_NOT_READY = 600, CUDA_ERROR_UNKNOWN = 999
} CUresult;
enum {
  CU_STREAM_DEFAULT, CU_STREAM_NON_BLOCKING, CU_EVENT_DEFAULT = 0, CU_EVENT_BLOCKING_SYNC, CU_EVENT_DISABLE_TIMING, CU_MEM_ATTACH_GLOBAL = 1,
  CU_MEM_ATTACH_HOST, CU_MEMHOSTALLOC_PORTABLE = 1, CU_MEMHOSTALLOC_DEVICEMAP, CU_MEMHOSTALLOC_WRITECOMBINED = 4
};
typedef int CUdevice;
typedef unsigned long long CUdeviceptr;
typedef struct CUctx_st *CUcontext;
typedef struct CUmod_st *CUmodule;
typedef struct CUfunc_st *CUfunction;
typedef struct CUstream_st *CUstream;
typedef struct CUevent_st *CUevent;
#define CU_STREAM_LEGACY ((CUstream)1)
#define CU_STREAM_PER_THREAD ((CUstream)2)

_Call(Init)(unsigned); _Call(DriverGetVersion)(int *); _Call(GetErrorName)(CUresult, const char **); _Call(GetErrorString)(CUresult, const char **);
_Call(DeviceGet)(CUdevice *, int); _Call(DeviceGetCount)(int *); _Call(DeviceGetName)(char *, int, CUdevice); _Call(DeviceTotalMem)(_Size *, CUdevice);
_Call(CtxCreate)(CUcontext *, unsigned, CUdevice); _Call(CtxDestroy)(CUcontext); _Call(CtxSynchronize)(void);
_Call(CtxSetCurrent)(CUcontext); _Call(CtxGetCurrent)(CUcontext *); _Call(CtxPushCurrent)(CUcontext); _Call(CtxPopCurrent)(CUcontext *);
_Call(DevicePrimaryCtxRetain)(CUcontext *, CUdevice); _Call(DevicePrimaryCtxRelease)(CUdevice);
_Call(ModuleLoad)(CUmodule *, const char *); _Call(ModuleLoadData)(CUmodule *, const void *); _Call(ModuleUnload)(CUmodule);
_Call(ModuleGetFunction)(CUfunction *, CUmodule, const char *);
_Call(LaunchKernel)(CUfunction, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, CUstream, void **, void **);
_Call(MemAlloc)(CUdeviceptr *, _Size); _Call(MemAllocManaged)(CUdeviceptr *, _Size, unsigned); _Call(MemFree)(CUdeviceptr);
_Call(MemAllocPitch)(CUdeviceptr *, _Size *, _Size, _Size, unsigned); _Call(MemGetInfo)(_Size *, _Size *);
_Call(MemAllocAsync)(CUdeviceptr *, _Size, CUstream); _Call(MemFreeAsync)(CUdeviceptr, CUstream);
_Call(MemAllocHost)(void **, _Size); _Call(MemHostAlloc)(void **, _Size, unsigned); _Call(MemFreeHost)(void *);
_Call(MemHostRegister)(void *, _Size, unsigned); _Call(MemHostUnregister)(void *); _Call(MemHostGetDevicePointer)(CUdeviceptr *, void *, unsigned);
#define _AlsoAsync(name, ...) _Call(name)(__VA_ARGS__); _Call(name##Async)(__VA_ARGS__, CUstream);
_AlsoAsync(Memcpy, CUdeviceptr, CUdeviceptr, _Size) _AlsoAsync(MemcpyDtoD, CUdeviceptr, CUdeviceptr, _Size)
_AlsoAsync(MemcpyHtoD, CUdeviceptr, const void *, _Size) _AlsoAsync(MemcpyDtoH, void *, CUdeviceptr, _Size)
_AlsoAsync(MemsetD8, CUdeviceptr, unsigned char, _Size) _AlsoAsync(MemsetD16, CUdeviceptr, unsigned short, _Size)
_AlsoAsync(MemsetD32, CUdeviceptr, unsigned, _Size)
#undef _AlsoAsync
_Call(StreamCreate)(CUstream *, unsigned); _Call(StreamDestroy)(CUstream); _Call(StreamSynchronize)(CUstream); _Call(StreamQuery)(CUstream);
_Call(StreamWaitEvent)(CUstream, CUevent, unsigned);
_Call(EventCreate)(CUevent *, unsigned); _Call(EventDestroy)(CUevent); _Call(EventRecord)(CUevent, CUstream); _Call(EventSynchronize)(CUevent);
_Call(EventQuery)(CUevent); _Call(EventElapsedTime)(float *, CUevent, CUevent);
#include "../end.h"
#endif

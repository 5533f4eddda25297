// The host's part of the runtime API. A call that CUDA would refuse ends the program, so that a
// program that checks no status cannot hide the fault.
#pragma once

enum cudaError { cudaSuccess, cudaErrorInvalidValue, cudaErrorMemoryAllocation, cudaErrorNotReady = 600 };
using cudaError_t = cudaError;
enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost, cudaMemcpyDeviceToDevice, cudaMemcpyDefault };
enum { cudaStreamDefault, cudaStreamNonBlocking };
enum { cudaEventDefault, cudaEventBlockingSync, cudaEventDisableTiming };
enum { cudaHostAllocDefault, cudaHostAllocPortable, cudaHostAllocMapped, cudaHostAllocWriteCombined = 4 };
enum { cudaHostRegisterDefault, cudaHostRegisterPortable, cudaHostRegisterMapped };
enum { cudaMemAttachGlobal = 1, cudaMemAttachHost, cudaMemAttachSingle = 4 };
enum { cudaDeviceScheduleAuto, cudaDeviceScheduleBlockingSync = 4, cudaDeviceBlockingSync = 4, cudaDeviceMapHost = 8 };
enum { cudaComputeModeDefault, cudaComputeModeExclusive, cudaComputeModeProhibited };
enum { cudaCpuDeviceId = -1 };
enum cudaFuncCache { cudaFuncCachePreferNone, cudaFuncCachePreferShared, cudaFuncCachePreferL1 };
enum cudaMemoryAdvise { cudaMemAdviseSetReadMostly = 1, cudaMemAdviseSetPreferredLocation = 3, cudaMemAdviseSetAccessedBy = 5 };
enum cudaMemLocationType { cudaMemLocationTypeDevice = 1, cudaMemLocationTypeHost };
struct cudaMemLocation { cudaMemLocationType type; int id; };
enum cudaDeviceAttr {
  cudaDevAttrClockRate, cudaDevAttrComputeCapabilityMajor, cudaDevAttrComputeCapabilityMinor, cudaDevAttrComputeMode,
  cudaDevAttrConcurrentManagedAccess, cudaDevAttrIntegrated, cudaDevAttrMaxSharedMemoryPerBlock, cudaDevAttrMaxThreadsPerBlock,
  cudaDevAttrMemoryPoolsSupported, cudaDevAttrMultiProcessorCount, cudaDevAttrWarpSize, cudaDevAttrGpuOverlap,
};

// The device is a small one, so that programs which size their work by it stay small.
struct cudaDeviceProp {
  char name[256] = "mock";
  size_t totalGlobalMem = 1 << 30, totalConstMem = 64 << 10, sharedMemPerBlock = 48 << 10;
  int major = 7, minor = 0, multiProcessorCount = 2, warpSize = 32, regsPerBlock = 64 << 10, l2CacheSize = 1 << 20;
  int maxThreadsPerBlock = 1024, maxThreadsPerMultiProcessor = 2048;
  int maxThreadsDim[3] = {1024, 1024, 64}, maxGridSize[3] = {INT_MAX, 65535, 65535};
  int clockRate = 1000, memoryClockRate = 1000, memoryBusWidth = 64, computeMode = cudaComputeModeDefault, integrated = 0;
  int asyncEngineCount = 2, deviceOverlap = 1, concurrentKernels = 1, canMapHostMemory = 1, unifiedAddressing = 1;
  int managedMemory = 1, concurrentManagedAccess = 1, pageableMemoryAccess = 0, streamPrioritiesSupported = 1;
};

namespace mock {
struct Stream;
struct Event;
enum class Space { pageable, pinned, managed, device, symbol };
void *allocate(size_t bytes, Space space);
// Returns the address of a __device__ or __constant__ variable, which from now on is device memory.
char *symbol(const volatile void *variable, size_t bytes);
extern Stream *const per_thread_stream;

template <class T> cudaError_t give(T *result, T value) {
  *result = value;
  return cudaSuccess;
}
template <class T> cudaError_t allocate(T **result, size_t bytes, Space space) { return give(result, (T *)allocate(bytes, space)); }
} // namespace mock

using cudaStream_t = mock::Stream *;
using cudaEvent_t = mock::Event *;
#define cudaStreamLegacy cudaStream_t()
#define cudaStreamPerThread mock::per_thread_stream

template <class T> cudaError_t cudaMalloc(T **result, size_t bytes) { return mock::allocate(result, bytes, mock::Space::device); }
template <class T> cudaError_t cudaMallocAsync(T **result, size_t bytes, cudaStream_t) { return cudaMalloc(result, bytes); }
template <class T> cudaError_t cudaMallocManaged(T **result, size_t bytes, unsigned = 0) { return mock::allocate(result, bytes, mock::Space::managed); }
template <class T> cudaError_t cudaMallocHost(T **result, size_t bytes, unsigned = 0) { return mock::allocate(result, bytes, mock::Space::pinned); }
template <class T> cudaError_t cudaHostAlloc(T **result, size_t bytes, unsigned) { return cudaMallocHost(result, bytes); }
template <class T> cudaError_t cudaHostGetDevicePointer(T **result, void *host, unsigned) { return mock::give(result, (T *)host); }
template <class T> cudaError_t cudaMallocPitch(T **result, size_t *pitch, size_t width, size_t height) {
  *pitch = (width + 511) / 512 * 512;
  return cudaMalloc(result, *pitch * height);
}
cudaError_t cudaFree(void *block);
cudaError_t cudaFreeAsync(void *block, cudaStream_t stream);
cudaError_t cudaFreeHost(void *block);
cudaError_t cudaHostRegister(void *host, size_t bytes, unsigned flags);
cudaError_t cudaHostUnregister(void *host);

cudaError_t cudaMemcpy(void *to, const void *from, size_t bytes, cudaMemcpyKind kind);
cudaError_t cudaMemcpyAsync(void *to, const void *from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream = nullptr);
cudaError_t cudaMemcpy2D(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height, cudaMemcpyKind kind);
cudaError_t cudaMemset(void *to, int byte, size_t bytes);
cudaError_t cudaMemsetAsync(void *to, int byte, size_t bytes, cudaStream_t stream = nullptr);

template <class T> cudaError_t cudaGetSymbolAddress(void **result, const T &variable) {
  return mock::give<void *>(result, mock::symbol(&variable, sizeof variable));
}
template <class T>
cudaError_t cudaMemcpyToSymbol(const T &to, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
  return cudaMemcpy(mock::symbol(&to, sizeof to) + offset, from, bytes, kind);
}
template <class T>
cudaError_t cudaMemcpyToSymbolAsync(const T &to, const void *from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                    cudaStream_t stream = nullptr) {
  return cudaMemcpyAsync(mock::symbol(&to, sizeof to) + offset, from, bytes, kind, stream);
}
template <class T>
cudaError_t cudaMemcpyFromSymbol(void *to, const T &from, size_t bytes, size_t offset = 0, cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
  return cudaMemcpy(to, mock::symbol(&from, sizeof from) + offset, bytes, kind);
}

cudaError_t cudaStreamCreateWithFlags(cudaStream_t *result, unsigned flags);
inline cudaError_t cudaStreamCreate(cudaStream_t *result) { return cudaStreamCreateWithFlags(result, cudaStreamDefault); }
inline cudaError_t cudaStreamCreateWithPriority(cudaStream_t *result, unsigned flags, int) { return cudaStreamCreateWithFlags(result, flags); }
cudaError_t cudaStreamDestroy(cudaStream_t stream);
cudaError_t cudaStreamSynchronize(cudaStream_t stream);
cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags = 0);
cudaError_t cudaLaunchHostFunc(cudaStream_t stream, void (*function)(void *), void *argument);
cudaError_t cudaDeviceSynchronize();
inline cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaDeviceReset();

cudaError_t cudaEventCreate(cudaEvent_t *result, unsigned flags = 0);
inline cudaError_t cudaEventCreateWithFlags(cudaEvent_t *result, unsigned flags) { return cudaEventCreate(result, flags); }
cudaError_t cudaEventDestroy(cudaEvent_t event);
cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream = nullptr);
cudaError_t cudaEventSynchronize(cudaEvent_t event);
cudaError_t cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t stop);

// A query waits, or a loop that polls would never end.
inline cudaError_t cudaStreamQuery(cudaStream_t stream) { return cudaStreamSynchronize(stream); }
inline cudaError_t cudaEventQuery(cudaEvent_t event) { return cudaEventSynchronize(event); }

inline cudaError_t cudaGetLastError() { return cudaSuccess; }
inline cudaError_t cudaPeekAtLastError() { return cudaSuccess; }
inline const char *cudaGetErrorName(cudaError_t status) { return status == cudaSuccess ? "success" : "failure"; }
inline const char *cudaGetErrorString(cudaError_t status) { return cudaGetErrorName(status); }

inline cudaError_t cudaGetDeviceCount(int *result) { return mock::give(result, 1); }
inline cudaError_t cudaGetDevice(int *result) { return mock::give(result, 0); }
inline cudaError_t cudaSetDevice(int device) { return device == 0 ? cudaSuccess : cudaErrorInvalidValue; }
inline cudaError_t cudaDriverGetVersion(int *result) { return mock::give(result, CUDART_VERSION); }
inline cudaError_t cudaRuntimeGetVersion(int *result) { return mock::give(result, CUDART_VERSION); }
inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *result, int) { return mock::give(result, {}); }
inline cudaError_t cudaMemGetInfo(size_t *unused, size_t *total) { return mock::give(unused, *total = cudaDeviceProp().totalGlobalMem); }
inline cudaError_t cudaDeviceGetStreamPriorityRange(int *least, int *greatest) { return mock::give(least, *greatest = 0); }
inline cudaError_t cudaDeviceGetAttribute(int *result, cudaDeviceAttr attribute, int) {
  cudaDeviceProp p;
  const int in_the_order_of_the_enumeration[] = {p.clockRate, p.major, p.minor, p.computeMode, p.concurrentManagedAccess, p.integrated,
                                                 int(p.sharedMemPerBlock), p.maxThreadsPerBlock, 1, p.multiProcessorCount, p.warpSize, p.deviceOverlap};
  return mock::give(result, in_the_order_of_the_enumeration[attribute]);
}

// These change only a program's speed.
#define MOCK_HINT(name) \
  template <class... Arguments> cudaError_t name(Arguments...) { return cudaSuccess; }
MOCK_HINT(cudaDeviceSetCacheConfig)
MOCK_HINT(cudaFuncSetCacheConfig)
MOCK_HINT(cudaMemAdvise)
MOCK_HINT(cudaMemPrefetchAsync)
MOCK_HINT(cudaProfilerStart)
MOCK_HINT(cudaProfilerStop)
MOCK_HINT(cudaSetDeviceFlags)

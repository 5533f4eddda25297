/* What nvcc declares unasked, and Clang does not. */
#include <math.h>
#include <time.h>
#include "overloads.h"

#undef __CUDACC__
#define __CUDACC__ 1

enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE, __NV_THREAD_SCOPE_SYSTEM };
#define _Like typename __omplint_same<_T>::type
#define _Atomic_(Result, name, ...) template <class _T> __device__ Result __nv_atomic_##name(__VA_ARGS__, int, int = __NV_THREAD_SCOPE_SYSTEM);
#define _Update(name) _Atomic_(_T, fetch_##name, _T *, _Like) _Atomic_(void, name, _T *, _Like)
_Update(add) _Update(sub) _Update(and) _Update(or) _Update(xor) _Update(min) _Update(max)
_Atomic_(_T, load_n, const volatile _T *) _Atomic_(void, load, const volatile _T *, _T *)
_Atomic_(void, store_n, _T *, _Like) _Atomic_(void, store, _T *, _T *)
_Atomic_(_T, exchange_n, _T *, _Like) _Atomic_(void, exchange, _T *, _T *, _T *)
_Atomic_(bool, compare_exchange_n, _T *, _T *, _Like, bool, int) _Atomic_(bool, compare_exchange, _T *, _T *, _T *, bool, int)
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);
#undef _Update
#undef _Atomic_
#undef _Like

#ifdef __omplint_as_nvcc
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ (CUDA_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDA_VERSION % 1000 / 10)
#define __CUDACC_VER_BUILD__ 0
#endif

/* What kernels may call in both CUDA and HIP, beyond what Clang declares. Most are templates, so that they
   take every type, and give way to a program's own function of the name. */
#pragma once
#pragma GCC system_header
#include "overloads.h"

#define _Like typename __omplint_same<_T>::type
#define _Any template <class _T> __device__

#define _Atomic_(name, ...) _Any _T name(_T *, __VA_ARGS__); _Any _T name##_block(_T *, __VA_ARGS__); _Any _T name##_system(_T *, __VA_ARGS__);
_Atomic_(atomicAdd, _Like) _Atomic_(atomicSub, _Like) _Atomic_(atomicExch, _Like) _Atomic_(atomicMin, _Like) _Atomic_(atomicMax, _Like)
_Atomic_(atomicInc, _Like) _Atomic_(atomicDec, _Like) _Atomic_(atomicAnd, _Like) _Atomic_(atomicOr, _Like) _Atomic_(atomicXor, _Like)
_Atomic_(atomicCAS, _Like, _Like)
#undef _Atomic_

#ifdef __HIP__
#define _Lanes unsigned long long
#else
#define _Lanes unsigned
#endif
#define _Shuffle(name) _Any _T name(_T, int, int = 32); _Any _T name##_sync(_Lanes, _T, int, int = 32);
_Shuffle(__shfl) _Shuffle(__shfl_up) _Shuffle(__shfl_down) _Shuffle(__shfl_xor)
#undef _Shuffle
__device__ _Lanes __ballot_sync(_Lanes, int), __activemask();
__device__ int __all_sync(_Lanes, int), __any_sync(_Lanes, int);
__device__ void __syncwarp(_Lanes = ~0ull), __nanosleep(unsigned);
_Any _Lanes __match_any_sync(_Lanes, _T); _Any _Lanes __match_all_sync(_Lanes, _T, int *);
_Any _T __reduce_add_sync(_Lanes, _T); _Any _T __reduce_min_sync(_Lanes, _T); _Any _T __reduce_max_sync(_Lanes, _T);
_Any _T __reduce_and_sync(_Lanes, _T); _Any _T __reduce_or_sync(_Lanes, _T); _Any _T __reduce_xor_sync(_Lanes, _T);
__device__ unsigned __funnelshift_l(unsigned, unsigned, unsigned), __funnelshift_lc(unsigned, unsigned, unsigned),
    __funnelshift_r(unsigned, unsigned, unsigned), __funnelshift_rc(unsigned, unsigned, unsigned);
#undef _Lanes

#define _Fetch(name, ...) template <class _T, class _Texture> __device__ _T name(_Texture, __VA_ARGS__);
_Fetch(tex1Dfetch, int) _Fetch(tex1D, float) _Fetch(tex2D, float, float) _Fetch(tex3D, float, float, float)
_Fetch(tex1DLayered, float, int) _Fetch(tex2DLayered, float, float, int)
#undef _Fetch

extern "C" {
__device__ int printf(const char *, ...);
__device__ __attribute__((noreturn)) void __assert_fail(const char *, const char *, unsigned, const char *);
}

#undef _Any
#undef _Like

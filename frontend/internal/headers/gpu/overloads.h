/* Functions that nvcc has for more types, or in more places, than Clang's headers do. */
#pragma once
#pragma GCC system_header

template <class _T> struct __omplint_same { typedef _T type; };
#define _Like typename __omplint_same<_T>::type
#define _Any template <class _T> __device__
_Any _T __ldg(const _T *); _Any _T __ldca(const _T *); _Any _T __ldcg(const _T *); _Any _T __ldcs(const _T *);
_Any _T __ldlu(const _T *); _Any _T __ldcv(const _T *);
_Any void __stwb(_T *, _Like); _Any void __stcg(_T *, _Like); _Any void __stcs(_T *, _Like); _Any void __stwt(_T *, _Like);
#undef _Any
#undef _Like

/* min and max take any two numbers, on the host too. */
#if __cplusplus >= 201103L
template <bool, class> struct __omplint_if {};
template <class _T> struct __omplint_if<true, _T> { typedef _T type; };
#define _Extreme(name, order) template <class _T, class _U> inline __host__ __device__ \
  typename __omplint_if<!__is_class(_T) && !__is_class(_U), decltype(_T() * _U())>::type name(_T __a, _U __b) { return __b order __a ? __b : __a; }
_Extreme(min, <) _Extreme(max, >)
#undef _Extreme
#endif

/* What Clang declares for CUDA's kernels but leaves to the toolkit for HIP's, and what only HIP has. */
#pragma once
#pragma GCC system_header

__device__ const int warpSize = 64;
__device__ void __syncthreads(), __threadfence(), __threadfence_block(), __threadfence_system(), abort();
__device__ int __syncthreads_count(int), __syncthreads_and(int), __syncthreads_or(int), __all(int), __any(int);
__device__ unsigned long long __ballot(int), __brevll(unsigned long long), __umul64hi(unsigned long long, unsigned long long);
__device__ unsigned __lane_id(), __popc(unsigned), __popcll(unsigned long long), __brev(unsigned), __byte_perm(unsigned, unsigned, unsigned),
    __umul24(unsigned, unsigned), __umulhi(unsigned, unsigned), __sad(int, int, unsigned), __usad(unsigned, unsigned, unsigned);
__device__ int __clz(int), __clzll(long long), __ffs(int), __ffsll(long long), __mul24(int, int), __mulhi(int, int), __hadd(int, int);
__device__ long long __mul64hi(long long, long long), clock64(), wall_clock64(), __double_as_longlong(double);
__device__ int __float_as_int(float), __double2hiint(double), __double2loint(double);
__device__ unsigned __float_as_uint(float);
__device__ float __int_as_float(int), __uint_as_float(unsigned);
__device__ double __longlong_as_double(long long), __hiloint2double(int, int);
#define _Rounded(To, name, From) __device__ To name##_rd(From), name##_rn(From), name##_ru(From), name##_rz(From);
_Rounded(int, __float2int, float) _Rounded(unsigned, __float2uint, float) _Rounded(long long, __float2ll, float)
_Rounded(int, __double2int, double) _Rounded(unsigned, __double2uint, double) _Rounded(long long, __double2ll, double)
_Rounded(unsigned long long, __float2ull, float) _Rounded(unsigned long long, __double2ull, double) _Rounded(double, __ll2double, long long)
_Rounded(double, __ull2double, unsigned long long) _Rounded(float, __ll2float, long long) _Rounded(float, __ull2float, unsigned long long)
_Rounded(float, __int2float, int) _Rounded(float, __uint2float, unsigned) _Rounded(float, __double2float, double)
#undef _Rounded
__device__ void *memcpy(void *, const void *, size_t), *memset(void *, int, size_t);
template <class _T> __device__ _T unsafeAtomicAdd(_T *, typename __omplint_same<_T>::type);

/* HIP's vectors have arithmetic, with each other and with numbers. */
template <class _V, class = decltype(_V::x)> struct __omplint_vector {};
#define _Vectors(name) _Vector(name##1) _Vector(name##2) _Vector(name##3) _Vector(name##4)
#define _Vector(V) template <> struct __omplint_vector<V> { typedef V type; typedef decltype(V::x) number; };
_Vectors(char) _Vectors(uchar) _Vectors(short) _Vectors(ushort) _Vectors(int) _Vectors(uint) _Vectors(long) _Vectors(ulong)
_Vectors(longlong) _Vectors(ulonglong) _Vectors(float) _Vectors(double)
#undef _Vectors
#undef _Vector
#define _Operator template <class _V, class _Number = typename __omplint_vector<_V>::number> __host__ __device__
#define _Scalar typename __omplint_vector<_V>::number
#define _Arithmetic(op) _Operator _V operator op(_V, _V); _Operator _V operator op(_V, _Scalar); _Operator _V operator op(_Scalar, _V); \
  _Operator _V &operator op##=(_V &__a, _V __b) { return __a = __a op __b; } _Operator _V &operator op##=(_V &__a, _Scalar __b) { return __a = __a op __b; }
_Arithmetic(+) _Arithmetic(-) _Arithmetic(*) _Arithmetic(/) _Arithmetic(%) _Arithmetic(&) _Arithmetic(|) _Arithmetic(^)
_Operator _V operator-(_V);
_Operator bool operator==(_V, _V);
_Operator bool operator!=(_V, _V);
#undef _Arithmetic
#undef _Scalar
#undef _Operator

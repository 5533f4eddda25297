/* The vector types, such as float4, and dim3. */
#pragma once
#pragma GCC system_header
#include "qualifiers.h"

#define _Vector(name, T, alignment, members, parameters, ...) \
  typedef struct __align__(alignment) name { T members; } name; \
  static __inline__ __host__ __device__ name make_##name parameters { name __made = {__VA_ARGS__}; return __made; }
#define _List(...) __VA_ARGS__
#define _Vectors(name, T) \
  _Vector(name##1, T, sizeof(T), x, (T x), x) \
  _Vector(name##2, T, 2 * sizeof(T), _List(x, y), (T x, T y), x, y) \
  _Vector(name##3, T, sizeof(T), _List(x, y, z), (T x, T y, T z), x, y, z) \
  _Vector(name##4, T, sizeof(T) < 4 ? 4 * sizeof(T) : 16, _List(x, y, z, w), (T x, T y, T z, T w), x, y, z, w)
_Vectors(char, signed char) _Vectors(uchar, unsigned char) _Vectors(short, short) _Vectors(ushort, unsigned short)
_Vectors(int, int) _Vectors(uint, unsigned) _Vectors(long, long) _Vectors(ulong, unsigned long)
_Vectors(longlong, long long) _Vectors(ulonglong, unsigned long long) _Vectors(float, float) _Vectors(double, double)
#undef _Vector
#undef _Vectors
#undef _List

typedef struct dim3 {
  unsigned x, y, z;
#ifdef __cplusplus
#if __cplusplus >= 201103L
#define _Constant constexpr
#else
#define _Constant
#endif
  __host__ __device__ _Constant dim3(unsigned __x = 1, unsigned __y = 1, unsigned __z = 1) : x(__x), y(__y), z(__z) {}
  __host__ __device__ _Constant dim3(uint3 __v) : x(__v.x), y(__v.y), z(__v.z) {}
  __host__ __device__ operator uint3() const { return make_uint3(x, y, z); }
#undef _Constant
#endif
} dim3;

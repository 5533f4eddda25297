// CUDA's vector types, with the alignments that its programming guide gives.
#pragma once

#define MOCK_VECTORS(name, T)                                                      \
  struct name##1 { T x; };                                                         \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };                               \
  struct name##3 { T x, y, z; };                                                   \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; };    \
  inline name##1 make_##name##1(T x) { return {x}; }                               \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; }                       \
  inline name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }               \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }

MOCK_VECTORS(char, signed char)
MOCK_VECTORS(uchar, unsigned char)
MOCK_VECTORS(short, short)
MOCK_VECTORS(ushort, unsigned short)
MOCK_VECTORS(int, int)
MOCK_VECTORS(uint, unsigned)
MOCK_VECTORS(long, long)
MOCK_VECTORS(ulong, unsigned long)
MOCK_VECTORS(longlong, long long)
MOCK_VECTORS(ulonglong, unsigned long long)
MOCK_VECTORS(float, float)
MOCK_VECTORS(double, double)

struct dim3 {
  unsigned x, y, z;
  constexpr dim3(unsigned columns = 1, unsigned rows = 1, unsigned layers = 1) : x(columns), y(rows), z(layers) {}
  constexpr dim3(uint3 extent) : dim3(extent.x, extent.y, extent.z) {}
};

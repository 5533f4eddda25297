// An object whose constructor starts the runtime is destroyed before the runtime shuts down.
#include "cuda.h"

struct Pool {
  void *base = nullptr;
  Pool() { cudaSetDevice(0); }
  ~Pool() { cudaFree(base); }
} pool;

int main() { return cudaMalloc(&pool.base, 64); }

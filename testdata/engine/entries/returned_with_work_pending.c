// A result that a stream still fills is a fault only if the caller has nothing to wait on.
#include <stdlib.h>

typedef struct CUstream_st *cudaStream_t;
int cudaMemcpyAsync(void *, const void *, size_t, int, cudaStream_t);
enum { DeviceToHost = 2 };

static cudaStream_t own_stream;
int cudaStreamCreate(cudaStream_t *);
void images_init(void) { cudaStreamCreate(&own_stream); }

float *download(const float *pixels, size_t n) {
  float *copy = malloc(n * sizeof *copy);
  cudaMemcpyAsync(copy, pixels, n * sizeof *copy, DeviceToHost, own_stream); // want: async-local-escape warning
  return copy;
}

float *download_on(cudaStream_t stream, const float *pixels, size_t n) {
  float *copy = malloc(n * sizeof *copy);
  cudaMemcpyAsync(copy, pixels, n * sizeof *copy, DeviceToHost, stream);
  return copy;
}

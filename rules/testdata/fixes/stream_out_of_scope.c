// no fix
#include <stdlib.h>
typedef struct Stream *cudaStream_t;
enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1 };
int cudaMemcpyAsync(void *, const void *, size_t, enum cudaMemcpyKind, cudaStream_t);
int cudaStreamSynchronize(cudaStream_t);
void clear(void *device, cudaStream_t *streams) {
  char *zeros = calloc(64, 1);
  {
    cudaStream_t stream = streams[0];
    cudaMemcpyAsync(device, zeros, 64, cudaMemcpyHostToDevice, stream);
  }
  free(zeros); // want: async-use-after-free warning
}

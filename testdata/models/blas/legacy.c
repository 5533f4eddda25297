// The first interface of cuBLAS has one stream for the whole program.
// tolerates: device-memory-leak
#include "../cuda/cuda.h"
#ifdef REAL_CUDA
#include <cublas.h>
#else
int cublasInit(void), cublasSetKernelStream(cudaStream_t);
void cublasDscal(int, double, double *, int);
double cublasDnrm2(int, const double *, int);
#endif

double result_read_at_once(void) {
  double *m = managed(64);
  cublasInit();
  cublasDscal(8, 2, m, 1);
  return m[0]; // want: async-host-access error
}

double result_read_after_a_reduction(void) {
  double *m = managed(64);
  cublasSetKernelStream(stream(cudaStreamNonBlocking));
  cublasDscal(8, 2, m, 1);
  double norm = cublasDnrm2(8, m, 1);
  return m[0] / norm;
}

double another_stream_waited_for(void) {
  double *m = managed(64);
  cublasSetKernelStream(stream(cudaStreamNonBlocking));
  cublasDscal(8, 2, m, 1);
  cudaStreamSynchronize(0);
  return m[0]; // want: async-host-access error
}

// Code out of sight can reach a handle that other files can name.
// tolerates: device-memory-leak
#include "cublas.h"

cublasHandle_t shared_handle;
void finish_blas(void);

double waited_for_out_of_sight(void) {
  double two = 2, *m = managed(64);
  cublasCreate_v2(&shared_handle);
  cublasDscal_v2(shared_handle, 8, &two, m, 1);
  finish_blas();
  return m[0];
}

double not_waited_for(void) {
  double two = 2, *m = managed(64);
  cublasCreate_v2(&shared_handle);
  cublasDscal_v2(shared_handle, 8, &two, m, 1);
  return m[0]; // want: async-host-access error
}

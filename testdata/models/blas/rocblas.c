// The work of hipBLAS and rocBLAS is HIP's.
// tolerates: device-memory-leak
#include <stddef.h>
typedef struct _rocblas_handle *rocblas_handle;
int hipMallocManaged(void **, size_t, unsigned), hipDeviceSynchronize(void), cudaDeviceSynchronize(void);
int rocblas_create_handle(rocblas_handle *), hipblasCreate(void **);
int rocblas_dscal(rocblas_handle, int, const double *, double *, int), hipblasDscal(void *, int, const double *, double *, int);
int rocblas_dasum(rocblas_handle, int, const double *, int, double *);

static const double two = 2;

static double *managed(void) {
  double *m;
  hipMallocManaged((void **)&m, 64, 1);
  return m;
}

double waited_for_by_hip(void) {
  void *handle;
  double *m = managed();
  hipblasCreate(&handle);
  hipblasDscal(handle, 8, &two, m, 1);
  hipDeviceSynchronize();
  m[0] = 1;
  hipblasDscal(handle, 8, &two, m, 1);
  cudaDeviceSynchronize();
  return m[0]; // want: async-host-access error
}

double waited_for_by_a_reduction(void) {
  rocblas_handle handle;
  double sum, *m = managed();
  rocblas_create_handle(&handle);
  rocblas_dscal(handle, 8, &two, m, 1);
  rocblas_dasum(handle, 8, m, 1, &sum);
  m[0] = sum;
  rocblas_dscal(handle, 8, &two, m, 1);
  return m[0]; // want: async-host-access error
}

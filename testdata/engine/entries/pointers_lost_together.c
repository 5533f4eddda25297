// The arrays of one directive that are all left mapped get one finding.
#include <stdlib.h>

void simulate(int n) {
  double *x = calloc(n, sizeof *x), *y = calloc(n, sizeof *y), *z = calloc(n, sizeof *z);
  // want-next: missing-exit-data warning
#pragma omp target enter data map(to: x[:n], y[:n], z[:n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    x[i] = y[i] + z[i];
}

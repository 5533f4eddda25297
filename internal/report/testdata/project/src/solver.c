#include "kernels.h"

int solve(double *u, int n) {
#pragma omp target enter data map(to: u[0:n])
  if (n % 2)
    return -1;
  u[0] = 1.0; /* boundary */
  smooth(u, n);
#pragma omp target exit data \
    map(from: u[0:n])
  return 0;
}

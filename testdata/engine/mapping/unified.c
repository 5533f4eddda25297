// Under unified memory host pointers are valid and nothing goes stale, but scalars stay private.
#include <stdlib.h>

#pragma omp requires unified_shared_memory

double no_maps(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] += i;
#pragma omp target map(to : a[0 : n])
  a[0] = 1;
  return a[0];
}

int scalar(void) {
  int done = 0;
#pragma omp target // want: stale-host-read
  done = 1;
  return done;
}

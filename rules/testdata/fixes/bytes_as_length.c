// unsafe: x[0:n]
#include <stdlib.h>
void fill(int n) {
  double *x = malloc(n * sizeof *x);
#pragma omp target map(from: x[0:n * sizeof *x]) // want: section-out-of-bounds
  for (int i = 0; i < n; i++)
    x[i] = i;
  free(x);
}

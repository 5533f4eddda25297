// A number that a test has shown to be negative is not taken for a length.
#include <stdlib.h>

long grow_backwards(long shift, long n) {
  if (shift >= 0) return 0;
  long *a = malloc(n * sizeof *a), sum = 0;
#pragma omp target data map(alloc: a[0:n])
  {
#pragma omp target teams distribute parallel for
    for (long i = 0; i < -shift; i++) a[i] = i;
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (long i = 0; i < n; i++) sum += a[i];
  }
  free(a);
  return sum;
}

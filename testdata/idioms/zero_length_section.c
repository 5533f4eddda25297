// p[:0] looks a mapping up. It does not limit the kernel to no elements.
#include <stdlib.h>

int last(int n) {
  int *a = malloc(n * sizeof *a), *p = a;
#pragma omp target enter data map(alloc : a[0 : n])
#pragma omp target map(p[ : 0])
  for (int i = 0; i < n; i++) p[i] = i;
#pragma omp target update from(a[0 : n])
#pragma omp target exit data map(release : p[ : 0])
  int result = a[n - 1];
  free(a);
  return result;
}

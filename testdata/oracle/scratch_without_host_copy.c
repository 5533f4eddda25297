// want: stale-host-read
// The device used its own write, but the host has no old value that it could want.
#include <stdlib.h>
#define N 16

int main(void) {
  unsigned sum = 0, *a = malloc(N * sizeof *a);
#pragma omp target data map(to: a[0:N])
  {
#pragma omp target
    for (int i = 0; i < N; i++) a[i] = i;
#pragma omp target map(tofrom: sum)
    for (int i = 0; i < N; i++) sum += a[i];
#ifdef FIXED
#pragma omp target update from(a[0:N])
#endif
    for (int i = 0; i < N; i++) sum += a[i];
  }
  free(a);
  return sum != 240;
}

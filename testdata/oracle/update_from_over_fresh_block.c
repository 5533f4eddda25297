// want: lost-host-write
// The device's copy was made before the host first wrote the block.
#include <stdlib.h>
#define N 16

int main(void) {
  unsigned sum = 0, *c = malloc(N * sizeof *c);
#pragma omp target data map(tofrom: c[0:N])
  {
    for (int i = 0; i < N; i++) c[i] = i;
#ifdef FIXED
#pragma omp target update to(c[0:N])
#else
#pragma omp target update from(c[0:N])
#endif
  }
  for (int i = 0; i < N; i++) sum += c[i];
  free(c);
  return sum != 120;
}

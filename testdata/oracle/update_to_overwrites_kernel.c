// want: stale-device-read|stale-host-read
// An update in the wrong direction overwrites a kernel's result before anything has read it.
#include <stdlib.h>
#define N 16

int main(void) {
  unsigned sum = 0, *b = malloc(N * sizeof *b);
  for (int i = 0; i < N; i++) b[i] = 3 * i;
#pragma omp target enter data map(to: b[0:N])
#pragma omp target
  for (int i = 0; i < N; i++) b[i] = i;
#ifdef FIXED
#pragma omp target update from(b[0:N])
#else
#pragma omp target update to(b[0:N])
#endif
#pragma omp target map(tofrom: sum)
  for (int i = 0; i < N; i++) sum += b[i];
#pragma omp target exit data map(from: b[0:N])
  free(b);
  return sum != 120;
}

// want: lost-host-write
// The end of the region undoes the host's write, and it is a kernel that reads the result.
#include <stdlib.h>
#define N 16

int main(void) {
  unsigned sum = 0, *b = calloc(N, sizeof *b);
#pragma omp target data map(tofrom: b[0:N])
  {
    for (int i = 0; i < N; i++) b[i] = i;
#ifdef FIXED
#pragma omp target update to(b[0:N])
#endif
  }
#pragma omp target map(to: b[0:N]) map(tofrom: sum)
  for (int i = 0; i < N; i++) sum += b[i];
  free(b);
  return sum != 120;
}

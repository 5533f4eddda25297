// no fix
#include <stdlib.h>

float relax(int n, int steps) {
  float *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
#pragma omp target teams loop map(tofrom: a[0:n]) // want: needless-transfer
    for (int i = 0; i < n; i++)
      a[i] += 1;
    if (rand() == 0)
      return 0;
  }
  return a[0];
}

// unsafe: #pragma omp target data map(tofrom: a[0:n]) device(1) ⏎ while (steps-- > 0) {
#include <stdlib.h>

float relax(int n, int steps) {
  float *a = calloc(n, sizeof *a);
  while (steps-- > 0) {
#pragma omp target teams loop map(tofrom: a[0:n]) device(1) // want: needless-transfer
    for (int i = 0; i < n; i++)
      a[i] += 1;
    if (rand() == 0)
      break;
  }
  return a[0];
}

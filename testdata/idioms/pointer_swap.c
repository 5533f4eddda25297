// Two mapped buffers trade names each step. The mapping follows the storage.
#include <stdlib.h>

double diffuse(int n, int steps) {
  double *now = calloc(n, sizeof *now), *next = calloc(n, sizeof *next);
#pragma omp target enter data map(to : now[0 : n], next[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++) next[i] = 0.5 * (now[i - 1] + now[i + 1]);
    double *old = now;
    now = next;
    next = old;
  }
#pragma omp target exit data map(from : now[0 : n]) map(release : next[0 : n])
  double sum = 0;
  for (int i = 0; i < n; i++) sum += now[i];
  free(now);
  free(next);
  return sum;
}

// One condition guards the data and the kernel, so the kernel never runs without its data.
#include <stdlib.h>

float product(int n) {
  float *v = calloc(n, sizeof *v), *p = malloc(n * sizeof *p);
#pragma omp target data if (n > 1000) map(to : v[0 : n]) map(from : p[0 : n])
  {
#pragma omp target teams distribute parallel for if (target : n > 1000)
    for (int i = 0; i < n; i++) p[i] = v[i] * v[i];
  }
  float first = p[0];
  free(v);
  free(p);
  return first;
}

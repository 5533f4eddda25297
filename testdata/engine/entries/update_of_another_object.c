// The update names a scratch object that a function out of sight made, and not the one that was written.
#include <stdlib.h>

struct vec { int n; double *v; };
struct vec *scratch(int n);

void vec_init(struct vec *a, int n) {
  a->n = n;
  a->v = calloc(n, sizeof(double));
#pragma omp target enter data map(to: a->v[:n])
}

void vec_set(struct vec *a, int i, double value) {
  a->v[i] = value;
#pragma omp target update to(a->v[i:1])
}

double vec_sum(struct vec *a) {
  double *v = a->v, sum = 0;
  int n = a->n;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += v[i];
  return sum;
}

void vec_count(struct vec *a) {
  double *v = a->v;
  int n = a->n;
  struct vec *b = scratch(n);
  for (int i = 0; i < n; i++)
    v[i] = i; // want: stale-device-read warning
#pragma omp target update to(b->v[:n])
}

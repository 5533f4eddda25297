// Fetching one argument does not excuse the read of another.
#include <stdlib.h>

struct vec { int n; double *v; };

struct vec *vec_new(int n) {
  struct vec *a = malloc(sizeof *a);
  a->n = n;
  a->v = calloc(n, sizeof(double));
#pragma omp target enter data map(to: a->v[:n])
  return a;
}

void vec_add(struct vec *a, double by) {
  double *v = a->v;
  int n = a->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    v[i] += by;
}

double vec_first(struct vec *a) {
#pragma omp target update from(a->v[:a->n])
  return a->v[0];
}

double vec_dot(struct vec *a, struct vec *b) {
  double sum = 0;
#pragma omp target update from(a->v[:a->n])
  for (int i = 0; i < a->n; i++) {
    double left = a->v[i];
    sum += left * b->v[i]; // want: stale-host-read warning
  }
  return sum;
}

// The host and a kernel each apply every move to their own copy, so none is ever needed.
#include <stdlib.h>

struct table { int n; double *distance; };

void table_init(struct table *t, int n) {
  t->n = n;
  t->distance = calloc(n, sizeof(double));
#pragma omp target enter data map(to: t->distance[:n])
}

void table_move_on_device(struct table *t, double by) {
  double *distance = t->distance;
  int n = t->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    distance[i] = by * i;
}

void table_move_on_host(struct table *t, double by) {
  for (int i = 0; i < t->n; i++)
    t->distance[i] = by * i;
}

double table_at(const struct table *t, int i) { return t->distance[i]; }

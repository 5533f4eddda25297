// The array is mapped from its allocation on, and a flag that says so guards the exit.
#include <stdlib.h>

struct scratch { int n, mapped; double *values; };

void scratch_map(struct scratch *s, int n) {
  s->n = n;
  s->values = calloc(n, sizeof(double));
#pragma omp target enter data map(to: s->values[:n])
  s->mapped = 1;
}

void scratch_finalize(struct scratch *s) {
  if (s->mapped) {
#pragma omp target exit data map(delete: s->values[:s->n])
    s->mapped = 0;
  }
  free(s->values);
}

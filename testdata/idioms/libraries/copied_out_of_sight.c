// A function with no body gets the array, and may fetch or exit it.
#include <stdlib.h>

void synchronise(double *values, int n);

struct state { int n; double *values; };

void state_init(struct state *s, int n) {
  s->n = n;
  s->values = calloc(n, sizeof(double));
#pragma omp target enter data map(to: s->values[:n])
}

void state_step(struct state *s) {
  double *values = s->values;
  int n = s->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    values[i] += 1;
}

double state_first(struct state *s) {
  synchronise(s->values, s->n);
  return s->values[0];
}

void state_free(struct state *s) {
  synchronise(s->values, s->n);
  free(s->values);
}

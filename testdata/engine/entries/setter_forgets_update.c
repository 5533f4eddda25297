// One setter sends what it writes, and a kernel relies on that. The other setter does not.
#include <stdlib.h>

struct filter { int n; double *taps; };

struct filter *filter_new(int n) {
  struct filter *f = malloc(sizeof *f);
  f->n = n;
  f->taps = calloc(n, sizeof(double));
#pragma omp target enter data map(to: f->taps[:n])
  return f;
}

void filter_set(struct filter *f, int i, double tap) {
  f->taps[i] = tap;
#pragma omp target update to(f->taps[i:1])
}

void filter_box(struct filter *f) {
  for (int i = 0; i < f->n; i++)
    f->taps[i] = 1.0 / f->n; // want: stale-device-read warning
}

void filter_apply(struct filter *f, double *v) {
  double *taps = f->taps;
  int n = f->n;
#pragma omp target teams distribute parallel for map(tofrom: v[:n])
  for (int i = 0; i < n; i++)
    v[i] *= taps[i];
}

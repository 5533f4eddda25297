// Kernels write 'heat', the host reads it, and nothing brings it back. 'source' only goes the other way.
#include <stdlib.h>

struct rod { int n; double *heat, *source; };

struct rod *rod_new(int n) {
  struct rod *r = malloc(sizeof *r);
  r->n = n;
  r->heat = calloc(n, sizeof(double));
  r->source = calloc(n, sizeof(double));
#pragma omp target enter data map(to: r->heat[:n], r->source[:n])
  return r;
}

void rod_step(struct rod *r) {
  double *heat = r->heat, *source = r->source;
  int n = r->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    heat[i] += source[i];
}

double rod_heat(const struct rod *r, int i) { return r->heat[i]; } // want: stale-host-read warning

double rod_source(const struct rod *r, int i) { return r->source[i]; }

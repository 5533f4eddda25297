// The library allocates, and its user decides what lives on the device and when it comes back.
#include <stdlib.h>

struct grid { int n; double *old, *next; };

void grid_init(struct grid *g, int n) {
  g->n = n;
  g->old = calloc(n, sizeof(double));
  g->next = calloc(n, sizeof(double));
}

// Both arrays must be present.
void grid_smooth(struct grid *g) {
  double *old = g->old, *next = g->next;
  int n = g->n;
#pragma omp target teams distribute parallel for
  for (int i = 1; i < n - 1; i++)
    next[i] = (old[i - 1] + old[i + 1]) / 2;
}

double grid_at(const struct grid *g, int i) { return g->next[i]; }

void grid_free(struct grid *g) {
  free(g->old);
  free(g->next);
}

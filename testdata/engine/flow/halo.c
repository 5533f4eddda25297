// A neighbour that code out of sight may have set is a lost value, but two tests of it agree.
#include <stdlib.h>

struct chunk {
  int neighbour;
  double *halo;
};

void describe(struct chunk *c);

static double exchange(struct chunk *c, int n, int staged) {
  double sum = 0, *halo = c->halo;
  if (c->neighbour != -1 && staged)
    for (int i = 0; i < n; i++)
      halo[i] = i;
  if (c->neighbour != -1) {
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (int i = 0; i < n; i++)
      sum += halo[i]; // want: stale-device-read
  }
  return sum;
}

double solve(int n, int staged) {
  struct chunk c = {0};
  describe(&c);
  double sum, *halo = c.halo = calloc(n, sizeof *c.halo);
#pragma omp target data map(to: halo[0:n])
  sum = exchange(&c, n, staged);
  return sum;
}

static double exchange_and_update(struct chunk *c, int n, int staged) {
  double sum = 0, *halo = c->halo;
  if (c->neighbour != -1 && staged)
    for (int i = 0; i < n; i++)
      halo[i] = i;
  if (c->neighbour != -1) {
#pragma omp target update if(staged) to(halo[0:n])
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (int i = 0; i < n; i++)
      sum += halo[i];
  }
  return sum;
}

double solve_with_update(int n, int staged) {
  struct chunk c = {0};
  describe(&c);
  double sum, *halo = c.halo = calloc(n, sizeof *c.halo);
#pragma omp target data map(to: halo[0:n])
  sum = exchange_and_update(&c, n, staged);
  return sum;
}

// Zeroing each side by itself is cheaper than a copy.
#include <stdlib.h>
#include <string.h>

struct tally { int n; double *bins; };

void tally_clear(struct tally *t) {
  double *bins = t->bins;
  int n = t->n;
  memset(bins, 0, n * sizeof *bins);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    bins[i] = 0;
}

void tally_init(struct tally *t, int n) {
  t->n = n;
  t->bins = malloc(n * sizeof(double));
#pragma omp target enter data map(alloc: t->bins[:n])
  tally_clear(t);
}

void tally_set(struct tally *t, int i, double value) {
  t->bins[i] = value;
#pragma omp target update to(t->bins[i:1])
}

void tally_add(struct tally *t, double by) {
  double *bins = t->bins;
  int n = t->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    bins[i] += by;
}

double tally_get(struct tally *t, int i) {
#pragma omp target update from(t->bins[:t->n])
  return t->bins[i];
}

double tally_restart(struct tally *t) {
  tally_clear(t);
  return t->bins[0];
}

// The same, with the device first.
double tally_drain(struct tally *t) {
  double *bins = t->bins, sum = 0;
  int n = t->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    bins[i] = 0;
  for (int i = 0; i < n; i++)
    bins[i] = 0;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += bins[i];
  return sum;
}

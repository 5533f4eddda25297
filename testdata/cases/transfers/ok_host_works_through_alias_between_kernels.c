// want: none
// The field seems to go back and forth untouched, but a callee reads and changes it through a struct member between the two updates. So needless-transfer is silent.
// run: prints 98560; without the update to, 197120; without the update from, 0.
#include <stdio.h>
#include <stdlib.h>

struct domain {
  double *cells;
  int n;
};

static void remove_mean(const struct domain *d) {
  double mean = 0;
  for (int i = 0; i < d->n; i++)
    mean += d->cells[i] / d->n;
  for (int i = 0; i < d->n; i++)
    d->cells[i] -= mean;
}

int main(void) {
  int n = 1024;
  double *field = calloc(n, sizeof *field), energy = 0;
  struct domain domain = {field, n};
#pragma omp target data map(to : field[0 : n])
  for (int step = 0; step < 10; step++) {
#pragma omp target teams distribute parallel for map(tofrom : field[0 : n])
    for (int i = 0; i < n; i++)
      field[i] += i % 2;
#pragma omp target update from(field[0 : n])
    remove_mean(&domain);
#pragma omp target update to(field[0 : n])
#pragma omp target teams distribute parallel for reduction(+ : energy)
    for (int i = 0; i < n; i++)
      energy += field[i] * field[i];
  }
  printf("%.0f\n", energy);
  free(field);
  return energy != 98560;
}

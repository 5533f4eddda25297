// Some objects of a type are mapped and some never are.
#include <stdlib.h>

struct block { int n; double *cells; };

struct block *block_on_host(int n) {
  struct block *b = malloc(sizeof *b);
  *b = (struct block){n, calloc(n, sizeof(double))};
  return b;
}

struct block *block_on_device(int n) {
  struct block *b = malloc(sizeof *b);
  *b = (struct block){n, calloc(n, sizeof(double))};
#pragma omp target enter data map(to: b->cells[:n])
  return b;
}

double device_total(struct block *b) {
  double *cells = b->cells, sum = 0;
  int n = b->n;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += ++cells[i];
  return sum;
}

double host_total(struct block *b) {
  double sum = 0;
  for (int i = 0; i < b->n; i++)
    sum += b->cells[i];
  return sum;
}

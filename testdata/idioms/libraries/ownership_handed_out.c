// The caller takes the array over, with its mapping, and may fetch and exit it.
#include <stdlib.h>

struct builder { int n; double *values; };

void builder_init(struct builder *b, int n) {
  b->n = n;
  b->values = calloc(n, sizeof(double));
#pragma omp target enter data map(to: b->values[:n])
}

void builder_fill(struct builder *b) {
  double *values = b->values;
  int n = b->n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    values[i] = i;
}

double *builder_release(struct builder *b) {
  double *values = b->values;
  b->values = NULL;
  return values;
}

double *new_on_device(int n) {
  double *values = calloc(n, sizeof *values);
#pragma omp target enter data map(to: values[:n])
  return values;
}

// The caller has exited it.
void free_released(double *values) { free(values); }

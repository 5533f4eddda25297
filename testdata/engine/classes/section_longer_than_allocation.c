// 'counts' has one number for each row, and a section gives it the length of its neighbour.
#include <stdlib.h>

struct sparse { int rows, width; int *counts; double *values; };

struct sparse *sparse_new(int rows, int width) {
  struct sparse *s = malloc(sizeof *s);
  s->rows = rows;
  s->width = width;
  s->counts = calloc(rows, sizeof(int));
  s->values = calloc(rows * width, sizeof(double));
  return s;
}

void sparse_scale(struct sparse *s, double by) {
  int rows = s->rows, width = s->width, *counts = s->counts;
  double *values = s->values;
  // want-next: section-out-of-bounds warning
#pragma omp target teams distribute parallel for map(to: counts[:rows * width]) map(tofrom: values[:rows * width])
  for (int i = 0; i < rows; i++)
    for (int j = 0; j < counts[i]; j++)
      values[i * width + j] *= by;
}

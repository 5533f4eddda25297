// A library's function that can be called again frees the block that its last call mapped.
#include <stdlib.h>

struct table { int n; double *values; };

void table_load(struct table *t, int n) {
  free(t->values); // want: free-while-mapped warning
  t->values = calloc(n, sizeof(double));
  t->n = n;
#pragma omp target enter data map(to: t->values[:n])
}

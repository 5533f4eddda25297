// The class has an exit, so only a run of each entry shows that one of them lacks it.
#include <stdlib.h>

struct list { int n; double *items; };

void list_init(struct list *l, int n) {
  l->n = n;
  l->items = calloc(n, sizeof(double));
#pragma omp target enter data map(to: l->items[:n])
}

void list_free(struct list *l) {
#pragma omp target exit data map(delete: l->items[:l->n])
  free(l->items);
}

void list_reset(struct list *l, int n) {
  free(l->items); // want: free-while-mapped warning
  list_init(l, n);
}

// remedy: -DFIXED
#include <stdlib.h>

struct grid {
  double *cells;
};

int main(void) {
  struct grid *g = malloc(sizeof *g);
  g->cells = calloc(8, sizeof *g->cells);
#ifdef FIXED
#pragma omp target enter data map(to: g[0:1])
#endif
#pragma omp target enter data map(to: g->cells[0:8]) // transfer: checked // place: map
#pragma omp target // kernel: unknown-attachment at=map
  g->cells[0] = 1;
#pragma omp target exit data map(delete: g->cells[0:8]) // transfer: checked
#ifdef FIXED
#pragma omp target exit data map(delete: g[0:1])
#endif
}

// given: steps=2000
// remedy: steps=100000
#include <stdlib.h>
#define TEN(x) x x x x x x x x x x

struct grid { double *cells; int n; };

static void read_input(struct grid *g) {
  TEN(TEN(g->n++; g->n++; g->n++;))
  g->cells = calloc(8, sizeof(double));
}

int main(void) {
  struct grid g = {0};
  TEN(TEN(TEN(g.n++;)))
  read_input(&g); // place: call
  double *cells = g.cells;
#pragma omp target map(cells[0:8]) // kernel: stepped-over at=call function=read_input
  cells[0] = 1;
  free(cells);
}

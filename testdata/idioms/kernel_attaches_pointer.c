// A kernel stores a pointer in what a caller mapped. The host's copy keeps its own pointer.
#include <omp.h>
#include <stdlib.h>
#include <string.h>

struct grid {
  double *cells;
  int n;
};

void add_row(double **rows, int i, int n) {
  double *row = rows[i] = calloc(n, sizeof *row);
#pragma omp target enter data map(to : row[0 : n])
#pragma omp target
  rows[i] = row;
}

double set_member(struct grid *g, int n) {
  double *cells = g->cells = calloc(n, sizeof *cells);
#pragma omp target enter data map(to : cells[0 : n])
#pragma omp target
  g->cells = cells;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) g->cells[i] = i;
#pragma omp target update from(cells[0 : n])
  return g->cells[0];
}

double set_rows(double **rows, int n) {
  double *block = calloc(n * n, sizeof *block);
  for (int i = 0; i < n; i++) rows[i] = block + i * n;
#pragma omp target enter data map(to : block[0 : n * n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) rows[i] = block + i * n;
  return rows[0][0];
}

double set_device_block(struct grid *g, int n) {
  g->cells = calloc(n, sizeof *g->cells);
  double *block = omp_target_alloc(n * sizeof *block, omp_get_default_device());
#pragma omp target is_device_ptr(block)
  g->cells = block;
  return g->cells[0];
}

double assign_struct(struct grid *g, int n) {
  double *cells = g->cells = calloc(n, sizeof *cells);
#pragma omp target enter data map(to : cells[0 : n])
#pragma omp target
  {
    struct grid on_device = {cells, n};
    *g = on_device;
  }
  return g->cells[0];
}

void detach(struct grid *g, int n) {
  g->cells = calloc(n, sizeof *g->cells);
#pragma omp target enter data map(to : g->cells[0 : n])
#pragma omp target
  g->cells = NULL;
}

void clear(struct grid *g, int n) {
  g->cells = calloc(n, sizeof *g->cells);
#pragma omp target enter data map(to : g->cells[0 : n])
#pragma omp target
  memset(g, 0, sizeof *g);
}

// The same holds for a number: the host's count is still n.
void reset_count(struct grid *g, double *out, int n) {
  double *scratch = calloc(n, sizeof *scratch);
  g->n = n;
#pragma omp target
  g->n = 0;
#pragma omp target teams distribute parallel for map(to : scratch[0 : g->n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++) out[i] = scratch[i];
  free(scratch);
}

// The table is mapped with alloc, and neither a directive nor a kernel ever fills the device's copy.
#include <stdlib.h>

static double *table;

void table_load(int n) {
  table = malloc(n * sizeof *table);
  for (int i = 0; i < n; i++)
    table[i] = 1.0 / (i + 1);
  // want-next: uninit-device-read warning
#pragma omp target enter data map(alloc: table[:n])
}

void table_apply(double *v, int n) {
  double *t = table;
#pragma omp target teams distribute parallel for map(tofrom: v[:n])
  for (int i = 0; i < n; i++)
    v[i] *= t[i];
}

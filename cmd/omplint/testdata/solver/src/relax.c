#include <field.h>

void relax(double *field, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    field[i] = i * WEIGHT;
}

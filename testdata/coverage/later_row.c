#include <stdlib.h>

int main(void) {
  double *rows[100]; // place: table
  for (int r = 0; r < 100; r++) rows[r] = calloc(8, sizeof(double));
  for (int r = 0; r < 100; r++) {
    double *row = rows[r];
#pragma omp target map(row[0:8]) // kernel: checked
    row[0] = 1;
  }
  double *row = rows[7];
#pragma omp target map(row[0:8]) // kernel: later-row at=table storage=rows
  row[0] = 1;
}

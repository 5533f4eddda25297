#include <stdlib.h>

int main(void) {
  double *rows[100];
  for (int r = 0; r < 100; r++) rows[r] = calloc(8, sizeof(double)); // place: fill
  for (int r = 0; r < 100; r++) {
    double *row = rows[r];
#pragma omp target map(row[0:8]) // kernel: partly later-row at=fill storage=rows
    row[0] = 1;
  }
}

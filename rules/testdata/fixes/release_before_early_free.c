// safe: if (argc > 1) { ⏎ #pragma omp target exit data map(release: x[0:8]) ⏎ free(x);
#include <stdlib.h>
int main(int argc, char **argv) {
  int *x = calloc(8, sizeof *x);
#pragma omp target enter data map(to: x[0:8]) // want: missing-exit-data warning
  if (argc > 1) {
    free(x);
    return 1;
  }
#pragma omp target exit data map(from: x[0:8])
  free(x);
}

// safe: #pragma omp target exit data map(release: x[0:8]) ⏎ free(x);
#include <stdlib.h>
int main(void) {
  int *x = calloc(8, sizeof *x);
#pragma omp target enter data map(to: x[0:8])
  free(x); // want: free-while-mapped warning
}

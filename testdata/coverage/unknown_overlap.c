#include <stdlib.h>

int main(int argc, char **argv) {
  double *a = calloc(1000, sizeof *a);
  int first = atoi(argv[1]), length = atoi(argv[2]);
#pragma omp target enter data map(to: a[0:100]) // transfer: checked
#pragma omp target update to(a[first:length]) // transfer: unknown-overlap at=here storage=a // place: update
#pragma omp target // kernel: unknown-overlap at=update storage=a
  a[0] = 1;
#pragma omp target exit data map(from: a[0:100]) // transfer: unknown-overlap at=update storage=a
}

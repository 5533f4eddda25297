#include <stdlib.h>

int main(int argc, char **argv) {
  double *a = calloc(8, sizeof *a), *b = calloc(8, sizeof *b), *c = calloc(8, sizeof *c);
  for (int t = 0; t < argc; t++) { // place: loop
    double *first = a;
    a = b;
    b = c;
    c = first;
  }
#pragma omp target map(a[0:8]) // kernel: changed-in-loop at=loop
  a[0] = 1;
}

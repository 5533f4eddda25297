// remedy: -DFIXED
#include <math.h>
#include <stdlib.h>

int main(void) {
  long double *a = calloc(8, sizeof *a), *whole = calloc(8, sizeof *whole);
#ifdef FIXED
#pragma omp target map(a[0:8], whole[0:8])
#else
#pragma omp target map(a[0:8]) // kernel: no-model at=call storage=whole function=modfl
#endif
  a[0] = modfl(a[0], whole); // place: call
}

// remedy: -DFIXED
#include <stdlib.h>

int main(void) {
  double *a = calloc(8, sizeof *a);
#ifdef FIXED
#pragma omp target enter data map(to: a[0:8])
#else
#pragma omp target enter data map(to: a[0:4]) // transfer: checked
#endif
#pragma omp target enter data map(to: a[0:8]) // transfer: after-fault at=here // place: fault // want: section-overlap
#pragma omp target // kernel: after-fault at=fault storage=a
  a[0] = 1;
#pragma omp target exit data map(delete: a[0:8]) // transfer: after-fault at=fault storage=a
}

// remedy: -DFIXED
#include <stdlib.h>

int wanted = 0;
void may_change_globals(void);

int main(void) {
  may_change_globals();
  double *a = calloc(8, sizeof *a);
#ifdef FIXED
#pragma omp target data map(a[0:8])
#endif
  if (wanted) { // place: test
#pragma omp target // kernel: unknown-condition at=test storage=a
    a[0] = 1;
  }
}

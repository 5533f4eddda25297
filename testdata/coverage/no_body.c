// remedy: -DFIXED
// remedy: no_body.toml
#include <stdlib.h>

void reorder(double *a);
#ifdef FIXED
void reorder(double *a) { a[0] = a[1]; }
#endif

static void scale(double *p) {
#pragma omp target map(p[0:8]) // kernel: partly no-body at=call function=reorder
  p[0] *= 2;
}

int main(void) {
  double *a = calloc(8, sizeof *a), *b = calloc(8, sizeof *b);
#pragma omp target map(a[0:8]) // kernel: checked
  a[0] = 1;
  reorder(a); // place: call
#pragma omp target data map(a[0:8]) // transfer: no-body at=call storage=a function=reorder
  {
#pragma omp target // kernel: no-body at=call storage=a function=reorder
    a[0] = 2;
  }
#pragma omp target map(b[0:8]) // kernel: checked
  b[0] = 1;
  scale(b);
  scale(a);
}

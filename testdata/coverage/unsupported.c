#include <stdlib.h>

struct vec {
  double *x;
};
#pragma omp declare mapper(struct vec v) map(v, v.x[0:8])

static void trace(int count, ...) {}

int main(void) {
  double a[8] = {0};
  trace(1, a); // place: variadic
#pragma omp target map(a) // kernel: unsupported at=variadic storage=a
  a[0] = 1;

  struct vec v[2] = {{calloc(8, sizeof(double))}, {calloc(8, sizeof(double))}};
#pragma omp target map(v[0:2]) // kernel: unsupported at=here storage=v
  v[1].x[0] = 1;
}

#include <cstdlib>
struct Twin {
  double *p = nullptr;
  int n = 0;
  void resize(int m) {
    double *q = p = (double *)malloc(m * sizeof *p);
    n = m;
#pragma omp target enter data map(alloc: q[0:m])
  }
  void push() {
#pragma omp target update to(p[0:n])
  }
  ~Twin() {
#pragma omp target exit data map(delete: p[0:n])
    free(p);
  }
};

// Routes that are followed, so that all is checked.
#include <omp.h>
#include <vector>

struct Solver {
  virtual void step(double *a, int n) = 0;
};

struct Jacobi : Solver {
  void step(double *a, int n) override {
#pragma omp target // kernel: checked
    for (int i = 0; i < n; i++) a[i] += 1;
  }
};

template <class Body> void forall(int n, Body body) {
#pragma omp target teams distribute parallel for // kernel: checked
  for (int i = 0; i < n; i++) body(i);
}

static void fetch(double *a, int n) {
#pragma omp target update from(a[0:n]) // transfer: checked
}

int main(int argc, char **) {
  int n = 64 * argc;
  std::vector<double> v(n);
  double *a = v.data();
  Jacobi jacobi;
  Solver &solver = jacobi;
  void (*finish)(double *, int) = fetch;
#pragma omp target enter data map(to: a[0:n]) // transfer: checked
  for (int t = 0; t < n; t++) solver.step(a, n);
  forall(n, [=](int i) { a[i] *= 2; });
  finish(a, n);
#pragma omp target exit data map(delete: a[0:n]) // transfer: checked

  void *d = omp_target_alloc(n * sizeof *a, 0);
  omp_target_memcpy(d, a, n * sizeof *a, 0, 0, 0, omp_get_initial_device()); // transfer: checked
  omp_target_free(d, 0);
}

// Storage that methods, references and closures reach.
#include <algorithm>
#include <complex>

struct Field {
  double *cells;
  int n;
  double energy, scratch;

  double &at(int i) { return cells[i]; }

  void measure() {
#pragma omp target teams distribute parallel for map(to: cells[0:n]) map(tofrom: energy)
    for (int i = 0; i < n; i++)
      energy += cells[i]; // want: kernel-data-race error
  }

  void shift() {
#pragma omp target teams distribute parallel for map(tofrom: cells[0:n])
    for (int i = 1; i < n; i++)
      at(i) = at(i - 1); // want: kernel-data-race error
  }

  void square() {
#pragma omp target teams distribute parallel for map(tofrom: cells[0:n]) private(scratch) reduction(+: energy)
    for (int i = 0; i < n; i++) {
      scratch = at(i);
      energy += at(i) = scratch * scratch;
    }
  }
};

void use(Field &f) {
  f.measure();
  f.shift();
  f.square();
}

void by_reference(const double *a, int n, double &reduced, double &shared) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(tofrom: shared) reduction(+: reduced)
  for (int i = 0; i < n; i++) {
    reduced += a[i];
    shared += a[i]; // want: kernel-data-race error
  }
}

void through_a_closure(const double *a, int n, double *out) {
#pragma omp target teams distribute map(to: a[0:n * n]) map(from: out[0:n])
  for (int i = 0; i < n; i++) {
    double sum = 0;
    auto add = [&](double x) { sum += x; }; // want: kernel-data-race error
#pragma omp parallel for
    for (int j = 0; j < n; j++)
      add(a[i * n + j]);
    out[i] = sum;
  }
}

void complex_sum(const std::complex<double> *z, int n, std::complex<double> *sum) {
#pragma omp target teams distribute parallel for map(to: z[0:n]) map(tofrom: sum[0:1])
  for (int i = 0; i < n; i++)
    sum[0] += z[i]; // want: kernel-data-race error
}

void largest(const double *a, int n, double *most) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(tofrom: most[0:1])
  for (int i = 0; i < n; i++)
    *most = std::max(*most, a[i]); // want: kernel-data-race error
}

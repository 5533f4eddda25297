#include <algorithm>
#include <array>
#include <numeric>
#include <vector>

static void compute(double *a, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] = 2 * i;
}

static void sized(int n) {
  std::vector<double> v(n), w;
  w.resize(n);
  std::vector<double> copy = w;
  double *a = v.data(), *b = &w[0], *c = &copy.front();
#pragma omp target data map(a[:v.size()], b[:n], c[:n])
  compute(a, n);
#pragma omp target data map(b[:n + 1]) // want: section-out-of-bounds
  compute(b, n);
  std::array<double, 4> fixed{};
  double *d = fixed.data();
#pragma omp target data map(d[:fixed.size() + 1]) // want: section-out-of-bounds
  compute(d, 4);
}

static void cleared_and_regrown(int n) {
  std::vector<double> v(n);
  v.clear();
  v.resize(2 * n);
  double *a = v.data();
#pragma omp target data map(a[:2 * n])
  compute(a, 2 * n);
}

static void filled_by_a_loop(int n) {
  std::vector<double> v(4);
  for (int i = 0; i < n; i++)
    v.push_back(i);
  double *a = v.data();
#pragma omp target data map(a[:n + 4])
  compute(a, n + 4);
}

static void grows(int n) {
  std::vector<double> v(n);
  double *a = v.data();
#pragma omp target enter data map(to: a[:n])
  v.push_back(1); // want: free-while-mapped
}

static void grows_within_its_reserve(int n) {
  std::vector<double> v;
  v.reserve(2 * n);
  v.resize(n);
  double *a = v.data();
#pragma omp target enter data map(to: a[:n])
  v.push_back(1);
  v.clear();
#pragma omp target exit data map(release: a[:n])
}

static void moved_and_swapped(int n) {
  std::vector<double> kept, other(n);
  {
    std::vector<double> v(n);
    double *a = v.data();
#pragma omp target enter data map(to: a[:n])
    kept = std::move(v);
  }
  std::swap(kept, other);
  double *a = other.data();
#pragma omp target exit data map(from: a[:n])
}

static void moved_into_another(int n) {
  std::vector<std::vector<double>> rows;
  {
    std::vector<double> v(n);
    double *a = v.data();
#pragma omp target enter data map(to: a[:n])
    rows.push_back(std::move(v));
  }
  double *a = rows[0].data();
#pragma omp target exit data map(from: a[:n])
}

static double algorithms_read(int n) {
  std::vector<double> v(n);
  double *a = v.data();
#pragma omp target data map(to: a[:n]) // want: stale-host-read
  compute(a, n);
  return std::accumulate(v.begin(), v.end(), 0.0);
}

static double algorithms_write(int n) {
  std::vector<double> v(n);
  double *a = v.data(), first;
#pragma omp target data map(to: a[:n])
  {
    std::fill(v.begin(), v.end(), 1.0);
#pragma omp target map(from: first)
    first = a[0]; // want: stale-device-read
  }
  return first;
}

static void smaller_of_two(int n) {
  std::vector<double> v(n);
  double *a = v.data();
  int m = std::min(n, 64);
#pragma omp target teams distribute parallel for map(a[:n])
  for (int i = 0; i < m; i++)
    a[std::min(i + 1, n - 1)] = std::max(a[i], 0.0);
}

template <class T> struct Mapping {
  using value_type = T;
  T *allocate(std::size_t n);
  void deallocate(T *p, std::size_t n);
};

static void allocator_may_map(int n) {
  std::vector<double, Mapping<double>> v(n);
  compute(v.data(), n);
}

static void standard_allocator_does_not(int n) {
  std::vector<double> v(n);
  double *a = v.data();
#pragma omp target
  a[0] = 1; // want: unmapped-pointer
}

int main(int argc, char **) {
  int n = 100 * argc;
  sized(n);
  cleared_and_regrown(n);
  filled_by_a_loop(n);
  grows(n);
  grows_within_its_reserve(n);
  moved_and_swapped(n);
  moved_into_another(n);
  smaller_of_two(n);
  allocator_may_map(n);
  standard_allocator_does_not(n);
  return algorithms_read(n) != algorithms_write(n);
}

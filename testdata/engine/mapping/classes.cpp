// Classes, containers, smart pointers and lambdas.
#include <algorithm>
#include <array>
#include <istream>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <vector>

class Grid {
public:
  explicit Grid(int n) : n(n), cells(new double[n]()) {
#pragma omp target enter data map(to : this[0 : 1], cells[0 : n])
  }
  ~Grid() {
#pragma omp target exit data map(delete : cells[0 : n], this[0 : 1])
    delete[] cells;
  }
  void scale() {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) cells[i] *= factor;
  }
  void shift() {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) cells[i] += offset; // want: stale-device-read
  }
  void set_factor(double f) {
    factor = f;
#pragma omp target update to(factor)
  }
  void set_offset(double o) { offset = o; }
  void fetch() {
#pragma omp target update from(cells[0 : n])
  }
  double first() const { return cells[0]; }
  double last() const { return cells[n - 1]; } // want: stale-host-read

private:
  int n;
  double *cells, factor = 1, offset = 0;
};

double fetched(int n) {
  auto grid = std::make_unique<Grid>(n);
  grid->set_factor(2);
  grid->scale();
  grid->fetch();
  return grid->first();
}

double not_fetched(int n) {
  Grid grid(n);
  grid.scale();
  return grid.last();
}

void member_not_updated(int n) {
  auto grid = std::make_shared<Grid>(n);
  grid->set_offset(2);
  grid->shift();
}

struct Counter {
  int hits = 0;
  void count() {
#pragma omp target
    hits++;
  }
};

int member_comes_back_with_this() {
  Counter c;
  c.count();
  return c.hits;
}

struct Samples {
  std::vector<float> values;
  void clear() {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 100; i++) values[i] = 0; // want: unmapped-pointer
  }
};

void vector_member_in_kernel() {
  Samples s;
  s.values.resize(100);
  s.clear();
}

struct Leaky {
  explicit Leaky(int n) : data(n) {
    float *p = data.data();
#pragma omp target enter data map(to : p[0 : n])
  }
  std::vector<float> data;
};

void member_vector_dies_mapped(int n) {
  Leaky l(n);
} // want: free-while-mapped

void vector_grows_while_mapped(int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target enter data map(to : p[0 : n])
  v.resize(2 * n); // want: free-while-mapped
}

void smart_pointer_reset_while_mapped(int n) {
  std::unique_ptr<float[]> owner(new float[n]);
  float *p = owner.get();
#pragma omp target enter data map(alloc : p[0 : n])
  owner.reset(); // want: free-while-mapped
}

void throw_skips_the_release(int n, bool bad) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target enter data map(to : p[0 : n]) // want: missing-exit-data
  if (bad) throw std::runtime_error("bad");
#pragma omp target exit data map(release : p[0 : n])
}

float algorithm_reads_stale_data(int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target teams distribute parallel for map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i] = i;
  return std::accumulate(v.begin(), v.end(), 0.0f);
}

float algorithm_writes_after_the_copy(int n) {
  std::vector<float> v(n);
  float *p = v.data(), sum = 0;
#pragma omp target data map(to : p[0 : v.size()])
  {
    std::fill(v.begin(), v.end(), 1.0f);
#pragma omp target teams distribute parallel for reduction(+ : sum)
    for (int i = 0; i < n; i++) sum += p[i]; // want: stale-device-read
  }
  return sum;
}

void value_read_from_a_stream(std::istream &in, int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target data map(to : p[0 : n])
  {
    in >> v[0];
#pragma omp target
    p[1] = p[0]; // want: stale-device-read
  }
}

void bytes_of_a_vector_as_length(int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target map(tofrom : p[0 : v.size() * sizeof(float)]) // want: section-out-of-bounds
  p[0] = 1;
}

float std_array_is_an_aggregate() {
  std::array<float, 8> a{};
#pragma omp target
  for (int i = 0; i < 8; i++) a[i] += i;
  float sum = 0;
  for (float x : a) sum += x;
  return sum;
}

float range_for_reads_stale_data() {
  std::array<float, 8> a{};
#pragma omp target map(to : a) // want: stale-host-read
  for (int i = 0; i < 8; i++) a[i] = i;
  float sum = 0;
  for (float x : a) sum += x;
  return sum;
}

template <class Body> void forall(int n, Body body) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) body(i);
}

float lambda_over_mapped_data(int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target data map(from : p[0 : n])
  forall(n, [=](int i) { p[i] = i; });
  return v[0];
}

void lambda_over_unmapped_data(int n) {
  std::vector<float> v(n);
  float *p = v.data();
  forall(n, [=](int i) { p[i] = i; }); // want: unmapped-pointer
}

float lambda_adds_to_unwritten_data(int n) {
  std::vector<float> v(n);
  float *p = v.data();
#pragma omp target data map(from : p[0 : n]) // want: uninit-device-read
  forall(n, [=](int i) { p[i] += i; });
  return v[0];
}

static void count_into(int &total) {
#pragma omp target // want: stale-host-read
  total += 1;
}

int reference_to_scalar_is_firstprivate() {
  int total = 0;
  count_into(total);
  return total;
}

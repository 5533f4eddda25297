// Who releases what, in the shapes that C++ gives it.
#include <complex>
#include <cstdio>
#include <functional>
#include <iostream>
#include <map>
#include <memory>
#include <omp.h>
#include <span>
#include <string>
#include <utility>
#include <vector>
// options: -- -std=c++20

class Mapped {
public:
  Mapped(double *p, std::size_t n) : p(p), n(n) {
#pragma omp target enter data map(to : p[0 : n])
  }
  Mapped(Mapped &&other) noexcept : p(std::exchange(other.p, nullptr)), n(other.n) {}
  ~Mapped() {
    if (!p) return;
#pragma omp target exit data map(from : p[0 : n])
  }

private:
  double *p;
  std::size_t n;
};

static void ramp(double *p, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) p[i] = i;
}

double guard_is_moved(int n) {
  std::vector<double> v(n);
  {
    Mapped first(v.data(), v.size());
    Mapped second(std::move(first));
    ramp(v.data(), n);
  }
  return v[1];
}

double read_before_the_guard_ends(int n) {
  std::vector<double> v(n);
  Mapped guard(v.data(), v.size());
  ramp(v.data(), n);
  return v[1]; // want: stale-host-read
}

void guard_is_a_temporary(int n) {
  std::vector<double> v(n);
  double *p = v.data();
  Mapped(v.data(), v.size());
#pragma omp target
  p[0] = 1; // want: unmapped-pointer
}

struct Buffer {
  explicit Buffer(int n) : n(n), data(new float[n]()) {
#pragma omp target enter data map(to : data[0 : n])
  }
  ~Buffer() {
#pragma omp target exit data map(release : data[0 : n])
  }
  int n;
  float *data;
};

static int length(Buffer copy) { return copy.n; }

void copy_releases_the_original(int n) {
  Buffer b(n);
  length(b);
  float *p = b.data;
#pragma omp target
  p[0] = 1; // want: unmapped-pointer
}

class DeviceArray {
public:
  explicit DeviceArray(int n) : p(static_cast<float *>(omp_target_alloc(n * sizeof(float), 0))) {} // want: device-memory-leak
  ~DeviceArray() { omp_target_free(p, 0); }
  void resize(int n) { p = static_cast<float *>(omp_target_alloc(n * sizeof(float), 0)); }
  float &operator[](int i) { return p[i]; }

private:
  float *p;
};

void resize_forgets_the_old_block(int n) {
  DeviceArray a(n);
  a.resize(2 * n);
}

void host_indexes_a_device_array(int n) {
  DeviceArray a(n);
  a[0] = 1; // want: wrong-address-space
}

struct TargetFree {
  void operator()(float *p) const { omp_target_free(p, 0); }
};

void smart_pointer_frees_the_block(int n) {
  std::unique_ptr<float, TargetFree> a(static_cast<float *>(omp_target_alloc(n * sizeof(float), 0)));
  std::shared_ptr<float> b(static_cast<float *>(omp_target_alloc(n * sizeof(float), 0)), [](float *p) { omp_target_free(p, 0); });
  float *p = a.get(), *q = b.get();
#pragma omp target is_device_ptr(p, q)
  p[0] = q[0] = 1;
}

void blocks_kept_in_containers(int n) {
  std::vector<void *> blocks;
  std::map<int, void *> by_size;
  for (int i = 0; i < n; i++) blocks.push_back(omp_target_alloc(64, 0));
  by_size[n] = omp_target_alloc(n, 0);
  for (void *block : blocks) omp_target_free(block, 0);
  for (auto &[size, block] : by_size) omp_target_free(block, 0);
}

double vectors_swapped_each_step(int n, int steps) {
  std::vector<double> now(n), next(n);
  double *a = now.data(), *b = next.data();
#pragma omp target enter data map(to : a[0 : n], b[0 : n])
  for (int step = 0; step < steps; step++) {
    double *in = now.data(), *out = next.data();
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) out[i] = in[i] + 1;
    now.swap(next);
  }
  double *result = now.data();
#pragma omp target update from(result[0 : n])
#pragma omp target exit data map(delete : a[0 : n], b[0 : n])
  return now[0];
}

void vector_assigned_on_the_host(int n) {
  std::vector<double> now(n), saved(n, 1.0);
  double *p = now.data();
#pragma omp target data map(to : p[0 : n])
  {
    now = saved;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) p[i] += 1; // want: stale-device-read
  }
}

static void fill_copy(std::vector<double> v) {
  double *p = v.data();
#pragma omp target teams distribute parallel for
  for (std::size_t i = 0; i < 10; i++) p[i] = 1; // want: unmapped-pointer
}

void vector_passed_by_value(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target data map(tofrom : p[0 : n])
  fill_copy(v);
}

void push_back_while_mapped(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target data map(to : p[0 : n])
  v.push_back(1); // want: free-while-mapped
}

void vector_copied_after_the_kernel(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i] = i;
  std::vector<double> snapshot(v);
  std::cout << snapshot[0];
}

void streamed_after_the_kernel(int n) {
  std::vector<std::complex<double>> v(n);
  std::complex<double> *p = v.data();
#pragma omp target teams distribute parallel for map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i] = std::complex<double>(i, 1);
  std::cout << v[1].real();
}

void span_of_unmapped_data(int n) {
  std::vector<double> v(n);
  std::span<double> view(v);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) view[i] = i; // want: unmapped-pointer
}

void smart_pointer_indexed_in_a_kernel(int n) {
  auto a = std::make_unique<double[]>(n);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] = i; // want: unmapped-pointer
}

struct View {
  double *p;
  int columns;
  double &operator()(int r, int c) const { return p[r * columns + c]; }
};

void view_copied_with_a_host_pointer(int n) {
  std::vector<double> v(n * n);
  double *p = v.data();
  View view{p, n};
#pragma omp target data map(tofrom : p[0 : n * n])
#pragma omp target teams distribute firstprivate(view)
  for (int r = 0; r < n; r++) view(r, 0) = 1; // want: unmapped-pointer
}

struct Stage {
  virtual ~Stage() = default;
  virtual void run(double *p, int n) = 0;
};

struct OnDevice : Stage {
  void run(double *p, int n) override { ramp(p, n); }
};

struct OnHost : Stage {
  void run(double *p, int n) override { std::printf("%f\n", p[n - 1]); } // want: stale-host-read
};

void stages_on_both_sides(int n) {
  std::vector<double> v(n);
  double *p = v.data();
  std::unique_ptr<Stage> first = std::make_unique<OnDevice>(), second = std::make_unique<OnHost>();
#pragma omp target data map(tofrom : p[0 : n])
  {
    first->run(p, n);
    second->run(p, n);
  }
}

void release_by_a_lambda(int n, bool early) {
  std::vector<double> v(n);
  double *p = v.data();
  auto release = [&] {
#pragma omp target exit data map(release : p[0 : n])
  };
#pragma omp target enter data map(to : p[0 : n])
  if (early) return release();
  ramp(p, n);
  release();
}

void handler_releases(int n, bool bad) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target enter data map(to : p[0 : n])
  try {
    if (bad) throw std::string("bad");
  } catch (...) {
#pragma omp target exit data map(release : p[0 : n])
    throw;
  }
#pragma omp target exit data map(from : p[0 : n])
}

struct Field {
  explicit Field(int n) : values(n) {
    double *p = values.data();
#pragma omp target enter data map(to : p[0 : n])
  }
  ~Field() {
    double *p = values.data();
#pragma omp target exit data map(release : p[0 : values.size()])
  }
  std::vector<double> values;
};

void fields_in_a_container(int count, int n) {
  std::vector<std::unique_ptr<Field>> fields;
  for (int i = 0; i < count; i++) fields.push_back(std::make_unique<Field>(n));
  for (auto &field : fields) ramp(field->values.data(), n);
}

struct Model {
  void start() {
#pragma omp target enter data map(to : this[0 : 1])
  }
  double weights[8] = {};
};

void object_dies_mapped() {
  Model m;
  m.start();
} // want: free-while-mapped

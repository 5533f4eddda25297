// A whole program whose objects keep their own account of what is on the device.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

class Dual {
public:
  explicit Dual(std::size_t n) : values(n), p(values.data()), n(n) {
#pragma omp target enter data map(alloc : p[0 : n])
  }
  ~Dual() {
#pragma omp target exit data map(delete : p[0 : n])
  }
  double *on_host(bool writes) {
    if (newest == Device) {
#pragma omp target update from(p[0 : n])
      newest = Both;
    }
    if (writes) newest = Host;
    return p;
  }
  double *on_device(bool writes) {
    if (newest == Host) {
#pragma omp target update to(p[0 : n])
      newest = Both;
    }
    if (writes) newest = Device;
    return p;
  }

private:
  enum { Host, Device, Both } newest = Host;
  std::vector<double> values;
  double *p;
  std::size_t n;
};

static void halve(double *p, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) p[i] /= 2;
}

static void lazy_copies(int n, int steps) {
  Dual field(n);
  for (int step = 0; step < steps; step++) {
    if (step % 7 == 3) field.on_host(true)[0] = step;
    halve(field.on_device(true), n);
    if (std::rand() % 2) std::printf("%f\n", field.on_host(false)[0]);
  }
  std::printf("%f\n", field.on_host(false)[1]);
}

static void write_declared_as_a_read(int n) {
  Dual field(n);
  halve(field.on_device(false), n);
  std::printf("%f\n", field.on_host(false)[0]); // want: stale-host-read
}

class Workspace {
public:
  static Workspace &instance() {
    static Workspace only;
    return only;
  }
  void clear() {
#pragma omp target exit data map(delete : p[0 : n])
  }
  double *reserve(std::size_t wanted) {
    if (wanted > n) {
      if (p) {
#pragma omp target exit data map(delete : p[0 : n])
        std::free(p);
      }
      p = static_cast<double *>(std::calloc(n = wanted, sizeof *p));
#pragma omp target enter data map(to : p[0 : n])
    }
    return p;
  }

private:
  double *p = nullptr;
  std::size_t n = 0;
};

static void workspace_grows(int n) {
  halve(Workspace::instance().reserve(n), n);
  halve(Workspace::instance().reserve(2 * n), 2 * n);
  halve(Workspace::instance().reserve(n), n);
  Workspace::instance().clear();
}

struct Level {
  int n;
  double *u;
};

static void levels_of_a_hierarchy(int n, int depth) {
  std::vector<Level> levels(depth);
  for (int l = 0; l < depth; l++) {
    double *u = levels[l].u = new double[levels[l].n = n >> l]();
#pragma omp target enter data map(to : u[0 : n >> l])
  }
  for (auto &level : levels) halve(level.u, level.n);
  for (int l = depth - 1; l >= 0; l--) {
    double *u = levels[l].u;
#pragma omp target exit data map(from : u[0 : levels[l].n])
    std::printf("%f\n", u[0]);
    delete[] u;
  }
}

static void clean_up_is_registered(int n) {
  std::vector<std::function<void()>> undo;
  double *p = new double[n]();
#pragma omp target enter data map(to : p[0 : n])
  undo.push_back([=] {
#pragma omp target exit data map(release : p[0 : n])
  });
  halve(p, n);
  for (auto &step : undo) step();
  delete[] p;
}

static void step_is_a_std_function(int n) {
  std::vector<double> v(n);
  double *p = v.data();
  std::function<void()> fetch = [=] {
#pragma omp target update from(p[0 : n])
  };
#pragma omp target data map(to : p[0 : n])
  {
    halve(p, n);
    fetch();
  }
  std::printf("%f\n", v[0]);
}

static void optional_guard(int n, bool resident) {
  std::optional<Dual> field;
  if (resident) field.emplace(n);
  if (field) halve(field->on_device(true), n);
}

static std::pair<double *, int> mapped_block(int n) {
  double *p = new double[n]();
#pragma omp target enter data map(to : p[0 : n])
  return {p, n};
}

static void block_returned_in_a_pair(int n) {
  auto [block, length] = mapped_block(n);
  double *p = block;
  halve(p, length);
#pragma omp target exit data map(from : p[0 : n])
  delete[] p;
}

static void components_in_a_loop(int n) {
  std::vector<double> x(n), y(n), z(n);
  for (double *p : {x.data(), y.data(), z.data()}) {
#pragma omp target enter data map(to : p[0 : n])
  }
  halve(y.data(), n);
  for (double *p : {x.data(), y.data(), z.data()}) {
#pragma omp target exit data map(from : p[0 : n])
  }
  std::printf("%f\n", y[0]);
}

template <class... T> static void enter_all(int n, T *...p) {
  ([n](auto *q) {
#pragma omp target enter data map(to : q[0 : n])
  }(p), ...);
}

static void mapped_by_a_fold(int n) {
  double *a = new double[n](), *b = new double[n]();
  enter_all(n, a, b);
  halve(b, n);
#pragma omp target exit data map(release : a[0 : n])
  delete[] a;
  delete[] b; // want: free-while-mapped
}

static void eight_fields_in_an_array(int n) {
  double *fields[8];
  for (auto &f : fields) f = new double[n]();
  for (int k = 0; k < 8; k++) {
#pragma omp target enter data map(to : fields[k][0 : n])
  }
  halve(fields[5], n);
  halve(fields[0], n);
  for (int k = 0; k < 8; k++) {
#pragma omp target exit data map(from : fields[k][0 : n])
  }
  std::printf("%f\n", fields[5][0] + fields[0][0]);
  for (auto f : fields) delete[] f;
}

static void largest_element_is_old(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target data map(tofrom : p[0 : n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) p[i] = i;
    std::printf("%f\n", *std::max_element(v.begin(), v.end())); // want: stale-host-read
  }
}

static void transformed_by_a_lambda(int n) {
  std::vector<double> v(n);
  double *p = v.data();
#pragma omp target data map(to : p[0 : n])
  {
    std::transform(v.begin(), v.end(), v.begin(), [](double x) { return x + 1; });
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) p[i] *= 2; // want: stale-device-read
  }
}

static void only_reserved(int n) {
  std::vector<double> v;
  v.reserve(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(from : p[0 : v.size()])
  for (int i = 0; i < n; i++) p[i] = i; // want: unmapped-pointer
}

static void pointer_taken_before_the_vector_grew(int n) {
  std::vector<double> v(n);
  double *before = v.data();
#pragma omp target enter data map(to : before[0 : n])
  v = std::vector<double>(2 * n); // want: free-while-mapped
}

static void first_element_by_subscript(int n) {
  std::vector<double> v(n);
  double *p = &v[0];
#pragma omp target teams distribute parallel for map(tofrom : p[0 : n + 1]) // want: section-out-of-bounds
  for (int i = 0; i < n; i++) p[i] = i;
}

int main(int, char **argv) {
  int n = std::atoi(argv[1]), steps = std::atoi(argv[2]);
  lazy_copies(n, steps);
  write_declared_as_a_read(n);
  workspace_grows(n);
  levels_of_a_hierarchy(n, steps);
  clean_up_is_registered(n);
  step_is_a_std_function(n);
  optional_guard(n, steps > 3);
  block_returned_in_a_pair(n);
  components_in_a_loop(n);
  mapped_by_a_fold(n);
  eight_fields_in_an_array(n);
  largest_element_is_old(n);
  transformed_by_a_lambda(n);
  only_reserved(n);
  pointer_taken_before_the_vector_grew(n);
  first_element_by_subscript(n);
}

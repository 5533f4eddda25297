// A header-only library, as a compiler sees one that is installed.
#pragma once
#pragma GCC system_header
#include <cstdlib>
#include <memory>
#include <omp.h>

// It has a model.
inline void *mkl_malloc(std::size_t, int) { return nullptr; }

namespace algebra {
inline void *take(std::size_t bytes) {
  void *block = std::malloc(bytes);
  if (!block) throw 0;
  return block;
}

void fill_out_of_sight(double *cells, int n);
template <class Derived> struct Dense;
template <class Derived> void load_out_of_sight(Dense<Derived> &);

template <class Derived> struct Dense {
  Derived &derived() { return *static_cast<Derived *>(this); }
  double &operator()(int k) { return derived().data()[k]; }
  double sum() {
    double total = 0;
    for (int k = 0; k < derived().size(); k++) total += (*this)(k);
    return total;
  }
  void load() { load_out_of_sight(*this); }
};

template <class T> class Column : public Dense<Column<T>> {
  long spare = 0;
  T *cells;
  int count;

public:
  explicit Column(int n) : cells(static_cast<T *>(take(n * sizeof(T)))), count(n) {}
  ~Column() { std::free(cells); }
  T *data() { return cells; }
  int size() const { return count; }
  void resize(int n);
  void assign(int n, T value) {
    if (n != count) resize(n);
    for (int k = 0; k < n; k++) cells[k] = value;
  }
  void fill() { fill_out_of_sight(cells, count); }
  void fetch() { update(cells, count); }
  void send_to(void *device) { omp_target_memcpy(device, cells, count * sizeof(T), 0, 0, 0, omp_get_initial_device()); }
  template <class F> void each(F f) {
    for (int k = 0; k < count; k++) f(k);
  }

private:
  static void update(const T *p, int n) {
#pragma omp target update from(p[0 : n])
  }
};

template <class T> void Column<T>::resize(int n) {
  std::free(cells);
  cells = static_cast<T *>(take(n * sizeof(T)));
  count = n;
}

template <class T> class Buffer {
  using Traits = std::allocator_traits<std::allocator<T>>;
  std::allocator<T> allocator;
  T *cells;
  int count;

public:
  explicit Buffer(int n) : cells(Traits::allocate(allocator, n)), count(n) {}
  ~Buffer() { Traits::deallocate(allocator, cells, count); }
  T &operator[](int k) { return cells[k]; }
};
} // namespace algebra

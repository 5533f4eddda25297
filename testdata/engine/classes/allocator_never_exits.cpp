// A vector's allocator enters each block, and frees it with no exit.
#include <cstdlib>
#include <vector>

template <class T> struct Mirrored {
  using value_type = T;
  T *allocate(std::size_t n) {
    T *p = static_cast<T *>(std::malloc(n * sizeof(T)));
#pragma omp target enter data map(alloc: p[:n])
    return p;
  }
  void deallocate(T *p, std::size_t) {
    std::free(p);
  }
};

class Walkers {
  std::vector<double, Mirrored<double>> weights;

public:
  ~Walkers();
  void resize(int n);
  void reset();
};

Walkers::~Walkers() {} // want: free-while-mapped warning

void Walkers::resize(int n) { weights.resize(n); }

void Walkers::reset() {
  double *w = weights.data();
  int n = weights.size();
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    w[i] = 1;
}

// A vector's allocator maps each block, so the host's copy of the elements can be stale.
#include <cstdlib>
#include <vector>

template <class T> struct Mirrored {
  using value_type = T;
  T *allocate(std::size_t n) {
    T *p = static_cast<T *>(std::malloc(n * sizeof(T)));
#pragma omp target enter data map(alloc: p[:n])
    return p;
  }
  void deallocate(T *p, std::size_t n) {
#pragma omp target exit data map(delete: p[:n])
    std::free(p);
  }
};

class Walkers {
  std::vector<double, Mirrored<double>> weights;

public:
  void resize(int n);
  void reset();
  double weight(int i) const;
};

void Walkers::resize(int n) { weights.resize(n); }

void Walkers::reset() {
  double *w = weights.data();
  int n = weights.size();
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    w[i] = 1;
}

double Walkers::weight(int i) const { return weights[i]; } // want: stale-host-read warning

// An allocator maps whole containers, with directives that a macro builds.
#include <cstdlib>
#include <vector>

#define OFFLOAD(text) _Pragma(text)

template <class T> struct Mirrored {
  using value_type = T;
  Mirrored() = default;
  template <class U> Mirrored(const Mirrored<U> &) {}
  T *allocate(std::size_t n) {
    T *block = static_cast<T *>(std::malloc(n * sizeof(T)));
    OFFLOAD("omp target enter data map(alloc: block[0:n])")
    return block;
  }
  void deallocate(T *block, std::size_t n) {
    OFFLOAD("omp target exit data map(delete: block[0:n])")
    std::free(block);
  }
};

double squares(int n) {
  std::vector<double, Mirrored<double>> values(n);
  double *v = values.data();
  OFFLOAD("omp target teams distribute parallel for")
  for (int i = 0; i < n; i++) v[i] = i * i;
  OFFLOAD("omp target update from(v[0:n])")
  return values[n - 1];
}

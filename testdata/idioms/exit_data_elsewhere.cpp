// The release sits in the destructor, on a local copy of the member pointer.
#include <cstdlib>

template <class T> class Field {
  T *values;
  int size;

public:
  explicit Field(int n) : values(static_cast<T *>(std::malloc(n * sizeof(T)))), size(n) {
    T *v = values;
#pragma omp target enter data map(alloc : v[0 : n])
  }
  ~Field() {
    T *v = values;
#pragma omp target exit data map(release : v[0 : size])
    std::free(v);
  }
  void fill(T with) {
    T *v = values;
    const int n = size;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) v[i] = with;
  }
};

int main(int argc, char **) {
  for (int round = 0; round < 100; round++) {
    auto *field = new Field<double>(1000 * argc);
    field->fill(round);
    delete field;
  }
}

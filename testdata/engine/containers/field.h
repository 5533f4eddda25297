#include <cstdio>
#include <utility>

// An array that is on the device for as long as it lives.
class Field {
public:
  explicit Field(int n = 8) : data_(new double[n]()), size_(n) {
#pragma omp target enter data map(to : data_[0 : size_])
  }
  Field(Field &&other) noexcept : data_(std::exchange(other.data_, nullptr)), size_(other.size_) {}
  ~Field() {
    if (!data_) return;
#pragma omp target exit data map(delete : data_[0 : size_])
    delete[] data_;
  }
  void fetch() {
#pragma omp target update from(data_[0 : size_])
  }
  void swap(Field &other) { std::swap(data_, other.data_), std::swap(size_, other.size_); }
  double *data() const { return data_; }
  int size() const { return size_; }

private:
  double *data_;
  int size_;
};

// Each use is a kernel of its own, so that no two findings have one cause.
#define KERNEL                                          \
  [](Field &field) {                                    \
    double *p = field.data();                           \
    int n = field.size();                               \
    _Pragma("omp target teams distribute parallel for") \
    for (int i = 0; i < n; i++) p[i] = i;               \
  }

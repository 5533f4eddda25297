#pragma once
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <string>
#include <vector>

// An array that lives on the host and on the device for as long as the object does.
template <typename T> class Field {
public:
  explicit Field(std::size_t n) : values_(n) {
    T *p = values_.data();
#pragma omp target enter data map(to : p[0:n])
  }
  Field(const Field &) = delete;
  ~Field() {
    T *p = values_.data();
    std::size_t n = values_.size();
#pragma omp target exit data map(delete : p[0:n])
  }
  T *data() { return values_.data(); }
  std::size_t size() const { return values_.size(); }
  void upload() {
    T *p = values_.data();
    std::size_t n = values_.size();
#pragma omp target update to(p[0:n])
  }
  void download() {
    T *p = values_.data();
    std::size_t n = values_.size();
#pragma omp target update from(p[0:n])
  }

private:
  std::vector<T> values_;
};

struct Options {
  std::size_t cells;
  int steps;
  bool verbose;
  std::string label;
};

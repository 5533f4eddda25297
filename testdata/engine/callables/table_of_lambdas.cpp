// A loop runs through a table of lambdas, each in its turn. None of them is left to be judged by its class.
#include <functional>

class Field {
public:
  explicit Field(int n) { data_ = new int[n]; }
  ~Field() { delete[] data_; }
  int *data() { return data_; }
  int &operator[](int i) { return data_[i]; }

private:
  int *data_ = nullptr;
};

int main() {
  Field density(8), energy(8);
  const std::function<void()> tasks[] = {
      [&] { for (int i = 0; i < 8; i++) density[i] = i; },
      [&] {
        int *a = density.data(), *b = energy.data();
#pragma omp target enter data map(to: a[0:8], b[0:8])
      },
      [&] { for (int i = 0; i < 8; i++) energy[i] = 2 * i; },
      [&] {
        int *a = density.data(), *b = energy.data();
#pragma omp target
        for (int i = 0; i < 8; i++) b[i] = a[i];
      },
  };
  for (const auto &task : tasks) task();
  int *a = density.data(), *b = energy.data();
#pragma omp target exit data map(from: a[0:8]) map(delete: b[0:8])
}

// The copy takes the host's side of an array that kernels keep newer on the device.
#include <cstring>

class Field {
  int n;
  double *cells;

public:
  explicit Field(int n);
  Field(const Field &other);
  ~Field();
  void relax();
  double at(int i);
};

Field::Field(int n) : n(n), cells(new double[n]()) {
#pragma omp target enter data map(to: cells[:n])
}

Field::Field(const Field &other) : n(other.n), cells(new double[other.n]) {
  std::memcpy(cells, other.cells, n * sizeof(double)); // want: stale-host-read warning
#pragma omp target enter data map(to: cells[:n])
}

Field::~Field() {
#pragma omp target exit data map(delete: cells[:n])
  delete[] cells;
}

void Field::relax() {
  double *c = cells;
  int count = n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    c[i] = c[i] / 2 + 1;
}

double Field::at(int i) {
#pragma omp target update from(cells[:n])
  return cells[i];
}

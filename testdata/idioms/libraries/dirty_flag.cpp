// Flags say which side is newer, and each entry copies only when it must.
class Dual {
  int n;
  double *data;
  bool hostDirty = false, deviceDirty = false;
  void toHost();
  void toDevice();

public:
  explicit Dual(int n);
  ~Dual();
  double get(int i);
  double sum();
  void set(int i, double value);
  void scale(double by);
};

Dual::Dual(int n) : n(n), data(new double[n]()) {
#pragma omp target enter data map(to: data[:n])
}

Dual::~Dual() {
#pragma omp target exit data map(delete: data[:n])
  delete[] data;
}

void Dual::toHost() {
  if (deviceDirty) {
#pragma omp target update from(data[:n])
    deviceDirty = false;
  }
}

void Dual::toDevice() {
  if (hostDirty) {
#pragma omp target update to(data[:n])
    hostDirty = false;
  }
}

double Dual::get(int i) {
  toHost();
  return data[i];
}

double Dual::sum() {
  toHost();
  double total = 0;
  for (int i = 0; i < n; i++)
    total += data[i];
  return total;
}

void Dual::set(int i, double value) {
  toHost();
  data[i] = value;
  hostDirty = true;
}

void Dual::scale(double by) {
  toDevice();
  double *d = data;
  int count = n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    d[i] *= by;
  deviceDirty = true;
}

// One type is an owner or a view of another's storage, and only the owner unmaps and frees.
class Array {
  double *data = nullptr;
  int n = 0;
  bool owns = false;

public:
  void allocate(int count);
  void attach(double *other, int count);
  void release();
  void clear();
};

void Array::allocate(int count) {
  release();
  data = new double[count]();
  n = count;
  owns = true;
#pragma omp target enter data map(to: data[:n])
}

void Array::attach(double *other, int count) {
  release();
  data = other;
  n = count;
}

void Array::release() {
  if (owns) {
#pragma omp target exit data map(delete: data[:n])
  }
  if (owns)
    delete[] data;
  owns = false;
}

void Array::clear() {
  double *d = data;
  int count = n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    d[i] = 0;
}

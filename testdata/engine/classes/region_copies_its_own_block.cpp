// One block of a class is entered, and a kernel maps another. Which is which cannot be followed.
class Field {
public:
  explicit Field(int n) { data_ = new int[n]; }
  ~Field() { delete[] data_; }
  int *data() { return data_; }
  int &operator[](int i) { return data_[i]; }

private:
  int *data_ = nullptr;
};

int main(int argc, char **argv) {
  Field *fields[] = {new Field(8), new Field(8), new Field(8)};
  Field &velocity = *fields[argv[1][0] - '0'], &energy = *fields[argv[2][0] - '0'];
  int *v = velocity.data(), *e = energy.data();
#pragma omp target enter data map(to: v[0:8])
#pragma omp target map(from: e[0:8])
  for (int i = 0; i < 8; i++) e[i] = i;
#pragma omp target exit data map(release: v[0:8])
  return energy[3];
}

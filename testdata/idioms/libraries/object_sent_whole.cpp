// A derived class sends the whole object, with the member that its base sets.
struct Base {
  int n;
  double step, *u;
  explicit Base(int n);
  void setStep(double value);
  void advance();
};

struct Derived : Base {
  double extra = 0;
  void commit();
};

Base::Base(int n) : n(n), step(1), u(new double[n]()) {
#pragma omp target enter data map(to: this[:1], u[:n])
}

void Base::setStep(double value) { step = value; }

void Derived::commit() {
#pragma omp target update to(this[:1])
}

void Base::advance() {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    u[i] += step;
}

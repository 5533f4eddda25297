// The members are mapped, fetched and exited in loops over a list of them.
#include <initializer_list>

struct State {
  int n;
  double *u, *v, *w;
  explicit State(int n);
  ~State();
  void step();
  double probe();
};

State::State(int n) : n(n), u(new double[n]()), v(new double[n]()), w(new double[n]()) {
  for (double *p : {u, v, w}) {
#pragma omp target enter data map(to: p[:n])
  }
}

State::~State() {
  for (double *p : {u, v, w}) {
#pragma omp target exit data map(delete: p[:n])
  }
  delete[] u;
  delete[] v;
  delete[] w;
}

void State::step() {
  double *a = u, *b = v, *c = w;
  int count = n;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < count; i++)
    a[i] += b[i] * c[i] + 1;
}

double State::probe() {
  for (double *p : {u, v, w}) {
#pragma omp target update from(p[:n])
  }
  return u[0];
}

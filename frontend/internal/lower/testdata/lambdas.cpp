// flags: -std=c++17
void at_exit(void (*)());

struct Solver {
  double *cells;
  void run(int n, double *other) {
    const int two = 2;
    auto step = [=, &n, half = n / 2](int i) {
#pragma omp target map(other[:n])
      other[i] = cells[half] * two;
    };
    step(1);
  }
};

void generic(int n) {
  auto add = [&](auto amount) { [&] { n += amount; }(); };
  add(1);
  at_exit([] {});
}

struct Pair { int first; double second; };

void bindings(Pair &pair) {
  auto &[a, b] = pair;
  int values[3] = {a, a, a};
  for (int &v : values) v++;
  switch (int k = a; k) { case 1: b = 0; }
}

// One instance of a template stands for the others that a factory may make.
#include <cstdio>
#include <memory>

struct Table {
  virtual ~Table() = default;
  virtual void update() = 0;
  virtual double first() = 0;
};

template <int Shape> struct TableOf : Table {
  double *cells = new double[8]();
  TableOf() {
#pragma omp target enter data map(to : cells[0 : 8])
  }
  ~TableOf() override {
#pragma omp target exit data map(delete : cells[0 : 8])
    delete[] cells;
  }
  void update() override {
    double *p = cells;
#pragma omp target
    p[0] = Shape;
  }
  double first() override { return cells[0]; } // want: stale-host-read
};

static std::unique_ptr<Table> make(int shape) {
  if (shape == 1) return std::make_unique<TableOf<1>>();
  if (shape == 2) return std::make_unique<TableOf<2>>();
  return std::make_unique<TableOf<3>>();
}

int main(int argc, char **argv) {
  auto a = make(argc), b = make(argv[1][0]), c = make(argv[2][0]);
  c->update();
  std::printf("%f\n", c->first());
}

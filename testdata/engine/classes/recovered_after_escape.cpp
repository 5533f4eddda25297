// Code out of sight gets the solver, but its class keeps the array mapped.
#include <cstdio>

struct Solver {
  double *cells;
  Solver() : cells(new double[8]()) {
#pragma omp target enter data map(to : cells[0 : 8])
  }
  ~Solver() {
#pragma omp target exit data map(delete : cells[0 : 8])
    delete[] cells;
  }
};

void read_input(Solver &);

int main() {
  Solver solver;
  read_input(solver);
  double *cells = solver.cells;
  std::printf("%f\n", cells[0]);
  cells[1] = 2;
  double sum = 0;
#pragma omp target map(to : cells[0 : 8]) map(sum) // want: stale-device-read warning
  sum = cells[1];
  return sum;
}

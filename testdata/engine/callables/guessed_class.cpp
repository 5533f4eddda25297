// The caller picks the address that suits the object's class, which the analysis does not know.
#include <omp.h>

struct Solver {
  virtual double sum(const double *row) = 0;
};
struct HostSolver : Solver {
  double sum(const double *row) override { return row[0]; } // want: wrong-address-space note
};
struct DeviceSolver : Solver {
  double sum(const double *row) override {
    double result;
#pragma omp target is_device_ptr(row) map(from : result)
    result = row[0];
    return result;
  }
};
Solver *make(bool offload) {
  if (offload) return new DeviceSolver;
  return new HostSolver;
}

double through_any(Solver &solver) {
  double *row = (double *)omp_target_alloc(sizeof(double), 0);
#pragma omp target is_device_ptr(row)
  row[0] = 1;
  double sum = solver.sum(row);
  omp_target_free(row, 0);
  return sum;
}

struct Printer {
  virtual double first(const double *row) { return row[0]; } // want: wrong-address-space error
};

double through_the_only_one(Printer &printer) {
  double *row = (double *)omp_target_alloc(sizeof(double), 0);
#pragma omp target is_device_ptr(row)
  row[0] = 1;
  double first = printer.first(row);
  omp_target_free(row, 0);
  return first;
}
Printer *make_printer() { return new Printer; }

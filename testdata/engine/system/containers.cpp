// The methods of a system header's container are followed.
#include "algebra.h"
#include <list>

double never_fetched(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i] = i;
  return v(0);
}

double read_inside_the_library(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target enter data map(alloc : p[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) p[i] = i;
  double total = v.sum(); // want: stale-host-read
#pragma omp target exit data map(from : p[0 : n])
  return total;
}

double fetched(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(from : p[0 : v.size()])
  for (int i = 0; i < n; i++) p[i] = i;
  return v(0) + v.sum();
}

void section_too_long(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(from : p[0 : v.size() + 1]) // want: section-out-of-bounds
  for (int i = 0; i < n; i++) p[i] = i;
}

void resized_while_mapped(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target enter data map(alloc : p[0 : n])
  v.resize(2 * n); // want: free-while-mapped
}

void destroyed_while_mapped(int n) {
  algebra::Buffer<double> v(n);
  double *p = &v[0];
#pragma omp target enter data map(alloc : p[0 : n])
} // want: free-while-mapped

void destroyed_after_exit(int n) {
  algebra::Buffer<double> v(n);
  double *p = &v[0];
#pragma omp target enter data map(alloc : p[0 : n])
#pragma omp target exit data map(delete : p[0 : n])
}

void model_before_body() {
  double *p = (double *)mkl_malloc(8 * sizeof *p, 64);
#pragma omp target map(from : p[0 : 9]) // want: section-out-of-bounds
  p[0] = 1;
}

// Only the standard library instantiates this buffer's destructor.
struct Row { algebra::Buffer<float> cells; };
void cleared(std::list<Row> &rows) { rows.clear(); }

// What a system header's function does out of sight is no fault.
#include "../engine/system/algebra.h"

double fetched_by_a_directive_of_the_library(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target enter data map(alloc : p[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) p[i] = i;
  v.fetch();
  double first = v(0);
#pragma omp target exit data map(delete : p[0 : n])
  return first;
}

double overwritten_by_a_function_with_no_body(int n) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target teams distribute parallel for map(to : p[0 : n])
  for (int i = 0; i < n; i++) p[i] = i;
  v.fill();
  return v(0);
}

void resized_through_an_empty_base() {
  algebra::Column<double> v(4);
  v.load();
  double *p = v.data();
#pragma omp target teams distribute parallel for map(from : p[0 : 100])
  for (int i = 0; i < 100; i++) p[i] = i;
}

void copied_by_the_library(void *device, int n) {
  algebra::Column<double> v(n);
  v.each([&](int k) { v(k) = k; });
  v.send_to(device);
}

void assigned_with_the_size_that_it_has(algebra::Column<double> &v, int n) {
  double *p = v.data();
#pragma omp target enter data map(alloc : p[0 : n])
  v.assign(n, 1);
#pragma omp target exit data map(delete : p[0 : n])
}

void assigned_with_an_equal_size(int n, int same) {
  algebra::Column<double> v(n);
  double *p = v.data();
#pragma omp target enter data map(alloc : p[0 : n])
  v.assign(same, 1);
#pragma omp target exit data map(delete : p[0 : n])
}

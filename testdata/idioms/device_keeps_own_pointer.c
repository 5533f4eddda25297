// The device's copy of a struct is given a device address, and the host then takes a pointer of its own.
#include <omp.h>
#include <stdlib.h>

struct vector {
  double *data;
  int n;
};

static void fill(struct vector *v, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) v->data[i] = i;
}

void mapped_with_a_device_block(int n) {
  double *block = omp_target_alloc(n * sizeof *block, omp_get_default_device());
  struct vector v = {block, n};
#pragma omp target enter data map(to : v)
  v.data = calloc(n, sizeof *v.data);
  fill(&v, n);
#pragma omp target exit data map(delete : v)
  omp_target_free(block, omp_get_default_device());
  free(v.data);
}

void updated_in_a_callers_struct(struct vector *v, int n) {
  v->data = omp_target_alloc(n * sizeof *v->data, omp_get_default_device());
#pragma omp target update to(v->data)
  v->data = calloc(n, sizeof *v->data);
  fill(v, n);
}

void allocated_on_both_sides(int n) {
  struct vector v = {NULL, n};
#pragma omp target enter data map(to : v)
#pragma omp target
  v.data = malloc(n * sizeof *v.data);
  v.data = malloc(n * sizeof *v.data);
  fill(&v, n);
#pragma omp target
  free(v.data);
#pragma omp target exit data map(delete : v)
  free(v.data);
}

void allocated_on_both_sides_of_a_callers_struct(struct vector *v, int n) {
#pragma omp target
  v->data = malloc(n * sizeof *v->data);
  v->data = malloc(n * sizeof *v->data);
  fill(v, n);
}

void by_get_mapped_ptr(double *mapped, int n) {
  struct vector v = {omp_get_mapped_ptr(mapped, omp_get_default_device()), n};
#pragma omp target enter data map(to : v)
  v.data = mapped;
  fill(&v, n);
#pragma omp target exit data map(delete : v)
}

void by_use_device_ptr(double *mapped, int n) {
  struct vector v = {NULL, n};
#pragma omp target data use_device_ptr(mapped)
  v.data = mapped;
#pragma omp target enter data map(to : v)
  v.data = mapped;
  fill(&v, n);
#pragma omp target exit data map(delete : v)
}

// Members outside the part of a struct that is mapped.
#include <stdlib.h>
struct pair { int first, second; };
struct vector { long length; int *data; };
struct handle { int *data; };
#pragma omp declare mapper(struct vector v) map(present, tofrom: v, v.data[0:v.length])
#pragma omp declare mapper(only_data: struct handle h) map(h.data[0:8])

int other_member(void) {
  struct pair p = {1, 2};
#pragma omp target map(tofrom: p.first) // want: access-outside-section error
  p.first += p.second;
  return p.first;
}

int struct_is_present(void) {
  struct pair p = {1, 2};
#pragma omp target data map(tofrom: p)
#pragma omp target map(tofrom: p.first)
  p.first += p.second;
  return p.first;
}

void mapper_asserts_a_member(void) {
  struct vector v = {8, calloc(8, sizeof(int))};
#pragma omp target enter data map(to: v.length, v.data[0:8])
#pragma omp target // want: not-mapped error
  v.data[0] = 1;
#pragma omp target exit data map(delete: v.length, v.data[0:8])
}

int mapper_names_only_the_section(void) {
  struct handle h = {calloc(8, sizeof(int))};
#pragma omp target data map(mapper(only_data), tofrom: h)
#pragma omp target
  h.data[0] = 1;
  return h.data[0];
}

void optional_argument(void) {
  int *bias = calloc(8, sizeof *bias), sum = 0;
#pragma omp target map(tofrom: sum)
  if (bias) sum += bias[0]; // want: unmapped-pointer note
}

void array_of_no_elements(void) {
  int none[0];
#pragma omp target data map(none) use_device_addr(none)
  ;
}

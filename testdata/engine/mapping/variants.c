// A metadirective and a variant are followed in the context in which they run.
#include <stdlib.h>

double chosen_by_condition(int n, int offload) {
  double *a = calloc(n, sizeof *a);
#pragma omp metadirective when(user = {condition(offload)} : target teams distribute parallel for map(tofrom : a[0 : n])) default(parallel for)
  for (int i = 0; i < n; i++) a[i] = i;
  return a[0];
}

double one_choice_is_wrong(int n, int offload) {
  double *a = calloc(n, sizeof *a);
  // want-next: stale-host-read
#pragma omp metadirective when(user = {condition(offload)} : target teams distribute parallel for map(to : a[0 : n])) default(parallel for)
  for (int i = 0; i < n; i++) a[i] = i;
  return a[0];
}

#pragma omp begin declare target
void overwrite(int *a) { a[0] = 1; }
void accumulate(int *a) { a[0] += 1; }
#pragma omp declare variant(overwrite) match(construct = {target})
void overwrites_on_device(int *a) { a[0] += 1; }
#pragma omp declare variant(accumulate) match(construct = {target})
void accumulates_on_device(int *a) { a[0] = 1; }
#pragma omp end declare target

int variant_writes(void) {
  int a[1] = {0};
#pragma omp target map(from : a)
  overwrites_on_device(a);
  return a[0];
}

int variant_reads(void) {
  int a[1] = {0};
#pragma omp target map(from : a) // want: uninit-device-read
  accumulates_on_device(a);
  return a[0];
}

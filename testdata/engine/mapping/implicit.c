// What a target region does with the variables that no clause names.
#include <stdlib.h>

enum { N = 64 };

int flag_is_firstprivate(const int *v, int n) {
  int found = 0;
#pragma omp target teams distribute parallel for map(to : v[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++)
    if (v[i] < 0) found = 1;
  return found;
}

int enclosing_map_does_not_help(void) {
  int count = 0;
#pragma omp target data map(tofrom : count)
#pragma omp target // want: stale-host-read
  count++;
  return count;
}

double combined_reduction_comes_back(const double *v, int n) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+ : sum) map(to : v[0 : n])
  for (int i = 0; i < n; i++) sum += v[i];
  return sum;
}

double separate_reduction_does_not(const double *v, int n) {
  double sum = 0;
#pragma omp target map(to : v[0 : n]) // want: stale-host-read
#pragma omp teams distribute parallel for reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += v[i];
  return sum;
}

int lastprivate_comes_back(void) {
  int last = 0;
#pragma omp target parallel for lastprivate(last)
  for (int i = 0; i < N; i++) last = i;
  return last;
}

int defaultmap_brings_scalars_back(void) {
  int count = 0;
#pragma omp target defaultmap(tofrom : scalar)
  count++;
  return count;
}

int defaultmap_alloc_copies_nothing(void) {
  int a[N] = {1}, first;
#pragma omp target defaultmap(alloc : aggregate) map(from : first) // want: uninit-device-read
  first = a[0];
  return first;
}

void defaultmap_present_needs_a_map(void) {
  int a[N];
#pragma omp target defaultmap(present : aggregate) // want: not-mapped
  a[0] = 1;
}

int implicit_map_of_present_array(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target
  {
    a[0] = 1;
    a[1] = 2;
  }
  int sum = a[0]; // want: stale-host-read
  sum += a[1];
#pragma omp target exit data map(delete : a)
  return sum;
}

int implicit_map_takes_the_present_part(void) {
  int a[N] = {0};
#pragma omp target data map(tofrom : a[8 : 8])
#pragma omp target
  for (int i = 8; i < 16; i++) a[i] = i;
  return a[8];
}

int pointer_before_its_section(void) {
  int *w = calloc(N, sizeof *w);
#pragma omp target data map(tofrom : w[40 : 10])
#pragma omp target
  for (int i = 40; i < 50; i++) w[i] = i;
  int result = w[40];
  free(w);
  return result;
}

void pointer_mapped_by_name(void) {
  int *p = calloc(N, sizeof *p);
#pragma omp target map(tofrom : p)
  p[0] = 1; // want: unmapped-pointer
  free(p);
}

void release_of_the_pointer_itself(void) {
  int *p = calloc(N, sizeof *p);
#pragma omp target enter data map(to : p[0 : N])
#pragma omp target exit data map(release : p)
  free(p); // want: free-while-mapped
}

int private_by_default_on_purpose(void) {
  int t = 3;
#pragma omp target teams default(firstprivate)
  t += 1;
  return t;
}

int private_to_an_inner_construct(void) {
  int t = 3, a[N];
#pragma omp target map(from : a)
#pragma omp parallel for private(t)
  for (int i = 0; i < N; i++) {
    t = i;
    a[i] = t;
  }
  return t + a[0];
}

int counter_declared_outside(void) {
  int i, j, a[N][N], sum = 0;
#pragma omp target teams distribute map(from : a)
  for (i = 0; i < N; i++)
    for (j = 0; j < N; j++) a[i][j] = i; // want: kernel-data-race warning
  for (i = 0; i < N; i++)
    for (j = 0; j < N; j++) sum += a[i][j];
  return sum;
}

int histogram_reduction(const int *v, int n) {
  int bins[8] = {0};
#pragma omp target teams distribute parallel for reduction(+ : bins[0 : 8]) map(to : v[0 : n])
  for (int i = 0; i < n; i++) bins[v[i] % 8]++;
  return bins[0];
}

int histogram_mapped_from(const int *v, int n) {
  int bins[8] = {0};
#pragma omp target teams distribute parallel for map(to : v[0 : n]) map(from : bins) // want: uninit-device-read
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    bins[v[i] % 8]++;
  }
  return bins[0];
}

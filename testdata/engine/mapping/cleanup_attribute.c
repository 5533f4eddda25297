// The function of a cleanup attribute runs on every way out of the variable's scope.
#include <stdlib.h>

struct lease { double *data; int n; };

static void give_back(struct lease *lease) {
  double *data = lease->data;
#pragma omp target exit data map(from : data[0 : lease->n])
}

static void release(double **data) { free(*data); } // want: free-while-mapped

double given_back(int n, int early) {
  __attribute__((cleanup(release))) double *a = calloc(n, sizeof *a);
  {
    __attribute__((cleanup(give_back))) struct lease lease = {a, n};
#pragma omp target enter data map(to : a[0 : n])
    if (early) return 0;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) a[i] += 1;
  }
  return a[0];
}

double read_too_soon(int n) {
  __attribute__((cleanup(release))) double *a = calloc(n, sizeof *a);
  __attribute__((cleanup(give_back))) struct lease lease = {a, n};
#pragma omp target enter data map(to : a[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] += 1;
  return a[0]; // want: stale-host-read
}

void released_while_mapped(int n) {
  __attribute__((cleanup(release))) double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
}

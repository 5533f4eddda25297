#include <stdio.h>
#include <stdlib.h>

static double total(const double *a, int n) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += a[i]; // want: stale-device-read
  return sum;
}

int main(void) {
  int n = 0;
  char name[32];
  if (scanf("%31s %d", name, &n) != 2)
    return 1;
  double *a = calloc(n, sizeof *a), sum;
#pragma omp target data map(to: a[0:n])
  {
    for (int i = 0; i < n; i++)
      fscanf(stdin, "%lf", &a[i]);
    sum = total(a, n);
  }
  free(a);
  return sum > 0;
}

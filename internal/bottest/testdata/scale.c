#include <stdlib.h>

int scale(double *a, int n) {
#pragma omp target enter data map(to: a[0:n])
  if (n % 2) {
#pragma omp target exit data map(release: a[0:n])
    return -1; /* größer als erlaubt */
  }
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] *= 2;
#pragma omp target exit data map(from: a[0:n])
  return 0;
}

int main(int argc, char **argv) {
  int n = argc > 1 ? atoi(argv[1]) : 8;
  double *a = calloc(n, sizeof *a);
  return scale(a, n);
}

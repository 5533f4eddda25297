// A sparse matrix has one more offset than rows, and the inner loop's test reads it.
#include <stdlib.h>

void short_offsets(int n, int count, const int *start, const double *value, double *sum) {
#pragma omp target teams distribute parallel for map(to: start[0:n]) map(to: value[0:count]) map(from: sum[0:n]) // want: access-outside-section
  for (int row = 0; row < n; row++) {
    sum[row] = 0;
    for (int k = start[row]; k < start[row + 1]; k++)
      sum[row] += value[k];
  }
}

void all_offsets(int n, int count, const int *start, const double *value, double *sum) {
#pragma omp target teams distribute parallel for map(to: start[0:n + 1], value[0:count]) map(from: sum[0:n])
  for (int row = 0; row < n; row++) {
    sum[row] = 0;
    for (int k = start[row]; k < start[row + 1]; k++)
      sum[row] += value[k];
  }
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), count = atoi(argv[2]), *start = malloc((n + 1) * sizeof *start);
  double *value = calloc(count, sizeof *value), *sum = malloc(n * sizeof *sum);
  for (int row = 0; row <= n; row++)
    start[row] = row * (count / n);
  all_offsets(n, count, start, value, sum);
  short_offsets(n, count, start, value, sum);
  return sum[0];
}

// What loops touch, from affine subscripts, guards and bounds.
#include <stdlib.h>

static int counter;

static void one_too_many(double *a, int n) {
#pragma omp target teams distribute parallel for map(from: a[0:n]) // want: access-outside-section
  for (int i = 0; i <= n; i++)
    a[i] = i;
}

static void guarded_stencil(double *a, double *b, int n) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(from: b[0:n])
  for (int i = 0; i < n; i++)
    b[i] = i > 0 && i < n - 1 ? a[i - 1] + a[i + 1] : a[i];
}

static void unguarded_stencil(double *a, double *b, int n) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(from: b[0:n]) // want: access-outside-section
  for (int i = 0; i < n; i++)
    b[i] = a[i + 1] - a[i];
}

static void blocks_with_a_guard(double *a, int n) {
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: a[0:n])
  for (int block = 0; block < (n + 63) / 64; block++)
    for (int lane = 0; lane < 64; lane++)
      if (block * 64 + lane < n)
        a[block * 64 + lane] += 1;
}

static void difference_of_lengths(double *a, int n, int m) {
#pragma omp target teams distribute parallel for map(from: a[0:(n - m + 1) / 2]) // want: access-outside-section
  for (int i = 0; i < n - m + 1; i++)
    a[i] = 0;
}

static double interior_only(int rows, int cols) {
  double *grid = calloc(rows * cols, sizeof *grid), sum = 0;
#pragma omp target teams distribute parallel for map(from: grid[0:rows * cols]) // want: lost-host-write
  for (int r = 1; r < rows - 1; r++)
    for (int c = 1; c < cols - 1; c++)
      grid[r * cols + c] = 1;
  for (int i = 0; i < rows * cols; i++)
    sum += grid[i];
  free(grid);
  return sum;
}

static double running_sum(int n) {
  double *sums = malloc(n * sizeof *sums);
#pragma omp target map(from: sums[0:n])
  {
    sums[0] = 1;
    for (int i = 1; i < n; i++)
      sums[i] = sums[i - 1] + 1;
  }
  double last = sums[n - 1];
  free(sums);
  return last;
}

static double global_counter(int n) {
  double *a = calloc(n, sizeof *a), sum = 0;
#pragma omp target teams distribute parallel for map(to: a[0:n]) // want: stale-host-read
  for (counter = 0; counter < n; counter++)
    a[counter] = 2;
  for (counter = 0; counter < n; counter++)
    sum += a[counter];
  free(a);
  return sum;
}

static double scaled(double beta, int n) {
  double *c = malloc(n * sizeof *c);
#pragma omp target teams distribute parallel for map(from: c[0:n])
  for (int i = 0; i < n; i++)
    c[i] = beta == 0.0 ? 1 : beta * c[i];
  double first = c[0];
  free(c);
  return first;
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), m = atoi(argv[2]);
  double *a = calloc(2 * n, sizeof *a), *b = calloc(2 * n, sizeof *b);
  one_too_many(a, n);
  guarded_stencil(a, b, n);
  unguarded_stencil(a, b, n);
  blocks_with_a_guard(a, n);
  difference_of_lengths(a, n, m);
  return interior_only(n, m) + running_sum(n) + global_counter(n) + scaled(0.0, n);
}

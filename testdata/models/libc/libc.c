#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void compute(double *a, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] = 2 * i;
}

static void reads(FILE *file) {
  double a[8], b[8] = {0}, c[8], d[8];
#pragma omp target data map(alloc: a) // want: stale-host-read
  compute(a, 8);
  fwrite(a, sizeof *a, 8, file);
#pragma omp target data map(alloc: c) // want: stale-host-read
  compute(c, 8);
  memcpy(d, c, sizeof c);
#pragma omp target data map(alloc: b)
  compute(b, 8);
  printf("%p\n", (void *)b);
  memset(b, 0, sizeof b);
  fwrite(b, sizeof *b, 8, file);
}

static void prints_a_string(void) {
  char name[2] = "a";
#pragma omp target map(to: name) // want: stale-host-read
  name[0] = 'b';
  printf("%d %s\n", 1, name);
}

static double writes(FILE *file) {
  double a[8] = {0}, first;
#pragma omp target data map(to: a)
  {
    if (fread(a, sizeof *a, 8, file) != 8)
      exit(1);
#pragma omp target map(from: first)
    first = a[0]; // want: stale-device-read
  }
  return first;
}

static void sizes(int n) {
  double *a = calloc(n, sizeof *a), *b;
  if (posix_memalign((void **)&b, 64, n))
    abort();
#pragma omp target data map(a[:n])
  compute(a, n);
#pragma omp target data map(from: b[:n]) // want: section-out-of-bounds
  compute(b, n);
  free(a);
  free(b);
}

static void moves(void) {
  double *a = calloc(8, sizeof *a);
#pragma omp target enter data map(to: a[:8])
  a = realloc(a, 16 * sizeof *a); // want: free-while-mapped
  free(a);
}

int main(int argc, char **argv) {
  reads(stdout);
  prints_a_string();
  sizes(100 * argc);
  moves();
  return writes(stdin) != 0;
}

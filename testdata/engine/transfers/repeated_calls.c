// A long call is executed once and then repeated. Its reads and writes count each time.
#include <stdio.h>
#include <stdlib.h>

#define TEN(s) s s s s s s s s s s
static double spin;

static void print_first(const float *a) {
  TEN(TEN(spin += 1; spin *= 2;))
  printf("%f\n", a[0]);
}

static void smooth(float *a, const float *weight, int n) {
  TEN(TEN(spin += 1; spin *= 2;))
#pragma omp target teams loop map(to: weight[0:n]) // want: needless-transfer note
  for (int i = 0; i < n; i++)
    a[i] *= weight[i];
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  float *a = calloc(n, sizeof *a), *weight = calloc(n, sizeof *weight);
#pragma omp target data map(to: a[0:n])
  {
    print_first(a);
    print_first(a);
    print_first(a);
    for (int step = 0; step < argc; step++)
      smooth(a, weight, n);
#pragma omp target update from(a[0:n])
    print_first(a);
  }
}

// want: access-outside-section
// The length is a difference of two inputs, and half of it is mapped.
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]), m = atoi(argv[2]);
  float *sums = malloc((n - m + 1) * sizeof *sums);
#ifdef FIXED
#pragma omp target data map(from: sums[0:n - m + 1])
#else
#pragma omp target data map(from: sums[0:(n - m + 1) / 2])
#endif
#pragma omp target teams distribute
  for (int i = 0; i < n - m + 1; i++) sums[i] = i;
  return sums[n - m] != n - m;
}

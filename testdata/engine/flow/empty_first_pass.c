// In the first pass each thread's inner loop starts past its end, so the table is not read before it is filled.
#include <omp.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  double *table = malloc(n * sizeof *table), *sums = malloc(n * sizeof *sums);
#pragma omp target data map(alloc: table[0:n]) map(from: sums[0:n])
  for (int width = 0; width < n; width++) {
#pragma omp target teams
#pragma omp parallel
    for (int i = omp_get_team_num(); i < n; i += omp_get_num_teams()) {
      const int first = i + 1 + omp_get_thread_num(), stride = omp_get_num_threads();
      double sum = 0;
      for (int k = first; k < i + width; k += stride)
        sum += table[(k - i) % n];
      sums[i] = sum;
    }
#pragma omp target
    table[width % n] = width;
  }
  return sums[0];
}

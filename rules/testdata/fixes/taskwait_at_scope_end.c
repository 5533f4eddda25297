// safe: x[0] = seed[0]; ⏎ #pragma omp taskwait ⏎ }
void start(int *x) {
  int seed[1] = {7};
#pragma omp target map(to: seed) map(from: x[0:1]) nowait // want: async-local-escape
  x[0] = seed[0];
}

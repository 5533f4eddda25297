// The kernel has no clause, and its pointers lead to what a caller mapped.
#include <stdlib.h>

void smooth(const float *in, float *out, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 1; i < n - 1; i++) out[i] = 0.5f * (in[i - 1] + in[i + 1]);
}

float run(int n) {
  float *in = calloc(n, sizeof *in), *out = calloc(n, sizeof *out);
#pragma omp target data map(to : in[0 : n]) map(tofrom : out[0 : n])
  smooth(in, out, n);
  float middle = out[n / 2];
  free(in);
  free(out);
  return middle;
}

// options: -- -fopenacc
// OpenACC's clauses, written and implied.
#include <stdio.h>
#include <stdlib.h>

static float grid[1000];

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  float *in = calloc(n, sizeof *in), *out = calloc(n, sizeof *out);
#pragma acc parallel loop copy(in[0:n]) copyout(out[0:n]) // want: needless-transfer note
  for (int i = 0; i < n; i++)
    out[i] = in[i];
  for (int step = 0; step < argc; step++) {
#pragma acc kernels // want: needless-transfer note
    for (int i = 0; i < 1000; i++)
      grid[i] += 1;
  }
  printf("%f\n", in[0] + out[0] + grid[0]);
}

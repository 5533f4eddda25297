// The buffer is mapped alloc and seems never to come back, but a callee updates it.
#include <stdlib.h>

static void score(float *out, int n, int round) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) out[i] = i * round;
#pragma omp target update from(out[0 : n])
}

float best(int n, int rounds) {
  float *scores = malloc(n * sizeof *scores), top = 0;
#pragma omp target data map(alloc : scores[0 : n])
  for (int round = 0; round < rounds; round++) {
    score(scores, n, round);
    for (int i = 0; i < n; i++)
      if (scores[i] > top) top = scores[i];
  }
  free(scores);
  return top;
}

// The host's reference run starts from a copy of the old values, which two writes of the kernel have left behind.
#include <stdlib.h>
#include <string.h>

float check(int n) {
  float *weights = calloc(n + 8, sizeof(float)), *expected = malloc((n + 8) * sizeof(float));
#pragma omp target teams distribute parallel for map(to: weights[0:n + 8]) // want: stale-host-read note
  for (int i = 0; i < n; i++) {
    weights[i + 8] = 0.5f * weights[i + 8] + 1;
    if (i < 8)
      weights[i] = 0.25f * weights[i] + weights[i + 8];
  }
  memcpy(expected, weights, (n + 8) * sizeof(float));
  for (int i = 0; i < n + 8; i++)
    expected[i] = 0.5f * expected[i] + 1;
  return expected[0];
}

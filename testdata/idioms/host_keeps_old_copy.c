// The kernels overwrite their input, and the host's reference run wants the original.
#include <stdlib.h>

int agrees(int n) {
  float *image = malloc(n * sizeof *image), *out = malloc(n * sizeof *out);
  for (int i = 0; i < n; i++) image[i] = i;
#pragma omp target data map(to : image[0 : n]) map(from : out[0 : n]) // want: stale-host-read note
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) image[i] /= 2;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) out[i] = image[i] + 1;
  }
  int same = 1;
  for (int i = 0; i < n; i++) same &= out[i] == image[i] / 2 + 1;
  free(image);
  free(out);
  return same;
}

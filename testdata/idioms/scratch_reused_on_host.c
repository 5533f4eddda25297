// The host takes the device's scratch buffer for its own, and writes it before it reads it.
#include <stdlib.h>

static void blur_rows(float *to, const float *from, int w, int h) {
  for (int y = 0; y < h; y++)
    for (int x = 0; x < w; x++) to[y * w + x] = from[y * w + x] / 2;
}

float compare(const float *in, int w, int h) {
  float *scratch = malloc(w * h * sizeof *scratch), *out = malloc(w * h * sizeof *out);
#pragma omp target data map(to : in[0 : w * h]) map(alloc : scratch[0 : w * h]) map(from : out[0 : w * h])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < w * h; i++) scratch[i] = in[i] / 2;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < w * h; i++) out[i] = scratch[i];
  }
  blur_rows(scratch, in, w, h);
  float error = 0;
  for (int i = 0; i < w * h; i++) error += out[i] - scratch[i];
  free(scratch);
  free(out);
  return error;
}

// want: access-outside-section
// The rows of a flattened array are as long as a difference of inputs, and the last element is left out.
#include <stdlib.h>

int main(int argc, char **argv) {
  int n = atoi(argv[1]), width = atoi(argv[2]) - atoi(argv[3]) + 1;
  size_t size = n * width;
  float *y = calloc(size, sizeof *y);
#ifdef FIXED
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: y[0:size])
#else
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: y[0:size - 1])
#endif
  for (int i = 0; i < n; i++)
    for (int j = 0; j < width; j++) y[i * width + j] = 1;
  return y[size - 1] != 1;
}

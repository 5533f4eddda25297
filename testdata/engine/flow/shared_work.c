// The device's share of the rows may be none, and a copy of the whole covers it either way.
#include <math.h>
#include <stdlib.h>
#define SIDE 1024

static int count_positive(const float *b) {
  int count = 0;
  for (int i = 0; i < SIDE * SIDE; i++)
    count += b[i] > 0;
  return count;
}

int main(void) {
  float *b = malloc(SIDE * SIDE * sizeof *b);
  int positive = 0;
  size_t all = (size_t)ceil(511.f / 32) * 32;
#pragma omp target data map(alloc: b[0:SIDE * SIDE])
  for (int percent = 0; percent <= 100; percent++) {
    size_t on_host = percent * (size_t)ceil(511.f / 32) / 100 * 32, on_device = all - on_host;
    const int first = on_host, rows = on_device;
    int host_works = 0, device_works = 0;
    if (on_host > 0) host_works = 1;
    if (on_device > 0) device_works = 1;
    if (device_works) {
#pragma omp target teams distribute parallel for
      for (int i = 0; i < rows; i++)
        for (int j = 0; j < SIDE; j++) {
          int row = 2 * (i + first);
          if (row >= SIDE) continue;
          b[row * SIDE + j] = 1;
        }
    }
    if (host_works) {
      for (int i = 0; i < on_host; i++)
        for (int j = 0; j < SIDE; j++) {
          int row = 2 * i;
          if (row >= SIDE) continue;
          b[row * SIDE + j] = 1;
        }
      if (device_works) {
#pragma omp target update to(b[0:first * 2 * SIDE])
      } else {
#pragma omp target update to(b[0:SIDE * SIDE])
      }
    }
#pragma omp target update from(b[0:SIDE * SIDE])
    positive += count_positive(b);
  }
  return positive;
}

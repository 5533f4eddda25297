#include "rod.h"

void rod_upload(double *heat, double *next, int n) {
#pragma omp target enter data map(to: heat[0:n]) map(alloc: next[0:n])
}

void rod_step(double *heat, double *next, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 1; i < n - 1; i++)
    next[i] = heat[i] + 0.25 * (heat[i - 1] - 2 * heat[i] + heat[i + 1]);

#pragma omp target teams distribute parallel for
  for (int i = 1; i < n - 1; i++)
    heat[i] = next[i];
}

void rod_download(double *heat, int n) {
#pragma omp target update from(heat[0:n])
}

void rod_release(double *heat, double *next, int n) {
#pragma omp target exit data map(release: heat[0:n], next[0:n])
}

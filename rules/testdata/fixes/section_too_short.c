// unsafe: map(to: edge[:n + 1])
#include <stdlib.h>
void widths(double *width, int n) {
  double *edge = calloc(n + 1, sizeof *edge);
#pragma omp target map(to: edge[:n]) map(from: width[:n]) // want: access-outside-section
  for (int i = 0; i < n; i++)
    width[i] = edge[i + 1] - edge[i];
  free(edge);
}

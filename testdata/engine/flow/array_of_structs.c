// The pointer members of a table's first row are told apart.
#include <stdlib.h>

struct chunk { int cells; double *u, *flux; };

int main(int argc, char **argv) {
  int count = atoi(argv[1]), n = atoi(argv[2]);
  struct chunk *chunks = malloc(count * sizeof *chunks);
  for (int c = 0; c < count; c++) {
    chunks[c].cells = n;
    chunks[c].u = calloc(n, sizeof(double));
    chunks[c].flux = calloc(n, sizeof(double));
  }
  for (int c = 0; c < count; c++) {
    double *u = chunks[c].u, *flux = chunks[c].flux;
#pragma omp target enter data map(to: u[0:n], flux[0:n])
  }
  for (int c = 0; c < count; c++) {
    double *u = chunks[c].u, *flux = chunks[c].flux;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      u[i] += 1, flux[i] = 2;
#pragma omp target exit data map(from: u[0:n]) map(release: flux[0:n]) // want: stale-host-read
  }
  double sum = 0;
  for (int c = 0; c < count; c++)
    for (int i = 0; i < n; i++)
      sum += chunks[c].u[i] * chunks[c].flux[i];
  return sum;
}

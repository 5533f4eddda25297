// Updates with gaps, and copies that both sides fill alike.
#include <stdlib.h>
void show(double);

void column(void) {
  double m[16][8] = {{0}};
#pragma omp target data map(to: m)
  {
#pragma omp target
    for (int i = 0; i < 16; i++)
      for (int j = 0; j < 8; j++) m[i][j] = i + j;
#pragma omp target update from(m[0:16][2:1]) // want: stale-host-read error
    for (int i = 0; i < 16; i++) show(m[i][2]);
    show(m[5][2]);
    show(m[5][3]);
  }
}

void even_then_odd(int n) {
  double *a = calloc(2 * n, sizeof *a);
#pragma omp target data map(to: a[0:2 * n])
  {
#pragma omp target
    for (int i = 0; i < 2 * n; i++) a[i] = i;
#pragma omp target update from(a[0:n:2])
    for (int i = 0; i < n; i++) show(a[2 * i]);
#pragma omp target update from(a[1:n:2])
    for (int i = 0; i < 2 * n; i++) show(a[i]);
  }
}

void gaps_on_the_device(int n) {
  double *a = calloc(2 * n, sizeof *a), sum = 0;
#pragma omp target data map(to: a[0:2 * n])
  {
    for (int i = 0; i < 2 * n; i++) a[i] = i;
#pragma omp target update to(a[0:n:2]) // want: stale-device-read error
#pragma omp target map(tofrom: sum)
    for (int i = 0; i < n; i++) sum += a[2 * i + 1];
  }
}

void filled_alike(int n, double start) {
  double *a = malloc(n * sizeof *a), *b = malloc(n * sizeof *b), *c = malloc(n * sizeof *c);
  for (int i = 0; i < n; i++) a[i] = 1.0, c[i] = 1.0;
#pragma omp target enter data map(alloc: a[0:n], b[0:n], c[0:n])
#pragma omp target
  for (int i = 0; i < n; i++) a[i] = 1.0, b[i] = start, c[i] = 2.0;
  for (int i = 0; i < n; i++) b[i] = start;
#pragma omp target
  show(b[0]);
  show(a[0]);
  show(c[0]); // want: stale-host-read error
#pragma omp target exit data map(delete: a[0:n], b[0:n], c[0:n])
}

void half_of_a_box(int x0, int x1, int y0, int y1) {
  int n = (x1 - x0) * (y1 - y0);
  double *a = calloc(n, sizeof *a);
#pragma omp target map(tofrom: a[0:n / 2]) // want: access-outside-section error
  for (int i = 0; i < n; i++) a[i] = 1;
}

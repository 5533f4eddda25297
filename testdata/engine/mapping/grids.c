// A grid's interior has gaps at the ends of its rows, and still meets points and columns.
#include <stdio.h>
#include <stdlib.h>

enum { N = 64 };

double centre_of_the_interior(int nx, int ny) {
  double *u = calloc((nx + 2) * (ny + 2), sizeof *u);
#pragma omp target teams loop collapse(2) map(to : u[0 : (nx + 2) * (ny + 2)]) // want: stale-host-read
  for (int y = 1; y <= ny; y++)
    for (int x = 1; x <= nx; x++) u[y * (nx + 2) + x] = 1;
  return u[ny / 2 * (nx + 2) + nx / 2];
}

double edge_beside_the_interior(int n) {
  double *u = calloc(n * n, sizeof *u);
#pragma omp target teams loop collapse(2) map(to : u[0 : n * n])
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) u[y * n + x] = 1;
  return u[n / 2 * n] + u[n / 2 * n + n - 1];
}

void point_source(int n, int steps) {
  double *source = calloc(n * n, sizeof *source), *u = calloc(n * n, sizeof *u);
#pragma omp target data map(to : source[0 : n * n]) map(tofrom : u[0 : n * n])
  for (int step = 0; step < steps; step++) {
    source[n / 2 * n + n / 2] = step;
#pragma omp target teams loop collapse(2)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) u[y * n + x] += source[y * n + x]; // want: stale-device-read
  }
}

void boundary_column(int steps) {
  double u[N][N] = {0}, v[N][N];
#pragma omp target data map(to : u) map(alloc : v)
  for (int step = 0; step < steps; step++) {
    for (int y = 0; y < N; y++) u[y][0] = step;
#pragma omp target teams loop collapse(2)
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) v[y][x] = u[y][x - 1]; // want: stale-device-read
  }
}

void boundary_column_that_is_not_read(int steps) {
  double u[N][N] = {0}, v[N][N];
#pragma omp target data map(to : u) map(alloc : v)
  for (int step = 0; step < steps; step++) {
    for (int y = 0; y < N; y++) u[y][0] = step;
#pragma omp target teams loop collapse(2)
    for (int y = 1; y < N - 1; y++)
      for (int x = 1; x < N - 1; x++) v[y][x] = u[y][x];
  }
}

float centre_of_a_cube(int n) {
  float *f = calloc(n * n * n, sizeof *f);
#pragma omp target teams loop collapse(3) map(to : f[0 : n * n * n]) // want: stale-host-read
  for (int z = 1; z < n - 1; z++)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) f[(z * n + y) * n + x] = 1;
  return f[(n / 2 * n + n / 2) * n + n / 2];
}

void middle_row_printed(int n) {
  double *u = calloc(n * n, sizeof *u);
#pragma omp target teams loop collapse(2) map(to : u[0 : n * n]) // want: stale-host-read
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) u[y * n + x] = 1;
  for (int x = 0; x < n; x++) printf("%f\n", u[n / 2 * n + x]);
}

void diagonal_printed(void) {
  double u[N][N] = {0};
#pragma omp target teams loop collapse(2) map(to : u) // want: stale-host-read
  for (int y = 1; y < N - 1; y++)
    for (int x = 1; x < N - 1; x++) u[y][x] = 1;
  for (int i = 0; i < N; i++) printf("%f\n", u[i][i]);
}

struct body {
  float x, v, mass;
};

float one_member_of_one_element(void) {
  struct body b[N] = {0};
#pragma omp target teams loop map(to : b) // want: stale-host-read
  for (int i = 0; i < N; i++) b[i].x = i;
  return b[7].x;
}

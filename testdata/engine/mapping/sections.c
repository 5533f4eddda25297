// Sections against their objects, and kernels against their sections.
#include <stdlib.h>
#include <string.h>

void halo_not_mapped(int n) {
  double *u = calloc(n + 2, sizeof *u), *v = calloc(n + 2, sizeof *v);
#pragma omp target teams distribute parallel for map(to : u[1 : n]) map(from : v[1 : n]) // want: access-outside-section
  for (int i = 1; i <= n; i++) v[i] = u[i - 1] + u[i + 1];
}

void halo_mapped(int n) {
  double *u = calloc(n + 2, sizeof *u), *v = calloc(n + 2, sizeof *v);
#pragma omp target teams distribute parallel for map(to : u[0 : n + 2]) map(from : v[1 : n])
  for (int i = 1; i <= n; i++) v[i] = u[i - 1] + u[i + 1];
}

void guards_keep_the_stencil_inside(const double *u, double *v, int n) {
#pragma omp target teams distribute parallel for map(to : u[0 : n]) map(from : v[0 : n])
  for (int i = 0; i < n; i++) v[i] = (i > 0 ? u[i - 1] : 0) + (i + 1 < n ? u[i + 1] : 0);
}

void loop_goes_one_too_far(int n) {
  double *v = malloc((n + 1) * sizeof *v);
#pragma omp target teams distribute parallel for map(from : v[0 : n]) // want: access-outside-section
  for (int i = 0; i <= n; i++) v[i] = 0;
}

void caller_may_have_mapped_more(double *v, int n) {
#pragma omp target teams distribute parallel for map(from : v[0 : n])
  for (int i = 0; i <= n; i++) v[i] = 0;
}

void matrix_mapped_by_its_rows(int rows, int columns) {
  double *m = calloc(rows * columns, sizeof *m);
#pragma omp target teams distribute parallel for collapse(2) map(tofrom : m[0 : rows]) // want: access-outside-section
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) m[r * columns + c] *= 2;
}

void row_offsets_need_one_more(int rows) {
  int *start = calloc(rows + 1, sizeof *start), *length = malloc(rows * sizeof *length);
#pragma omp target teams distribute map(to : start[0 : rows]) map(from : length[0 : rows]) // want: access-outside-section
  for (int r = 0; r < rows; r++) length[r] = start[r + 1] - start[r];
}

void chunk_indexed_from_zero(int chunks, int size) {
  float *a = calloc(chunks * size, sizeof *a);
  for (int c = 0; c < chunks; c++) {
#pragma omp target teams distribute parallel for map(tofrom : a[c * size : size]) // want: access-outside-section
    for (int i = 0; i < size; i++) a[i] += 1;
  }
}

void chunk_ends_used_as_lengths(int chunks, int size) {
  float *a = calloc(chunks * size, sizeof *a);
  for (int c = 0; c < chunks; c++) {
    int begin = c * size, end = begin + size;
#pragma omp target teams distribute parallel for map(tofrom : a[begin : end]) // want: section-out-of-bounds
    for (int i = begin; i < end; i++) a[i] += 1;
  }
}

float last_chunk_is_shorter(int n, int size) {
  float *a = calloc(n, sizeof *a);
  for (int begin = 0; begin < n; begin += size) {
    int length = n - begin < size ? n - begin : size;
#pragma omp target teams distribute parallel for map(tofrom : a[begin : length])
    for (int i = begin; i < begin + length; i++) a[i] += 1;
  }
  return a[0];
}

void bytes_as_length(int n) {
  size_t bytes = n * sizeof(float);
  float *a = malloc(bytes);
#pragma omp target map(from : a[0 : bytes]) // want: section-out-of-bounds
  a[0] = 1;
}

void allocated_without_the_element_size(int n) {
  float *a = malloc(n);
#pragma omp target map(from : a[0 : n]) // want: section-out-of-bounds
  a[0] = 1;
}

void dimensions_swapped(void) {
  static float m[8][64];
#pragma omp target map(tofrom : m[0 : 64][0 : 8]) // want: section-out-of-bounds
  m[0][0] = 1;
}

void rows_of_a_variable_array(int rows, int columns) {
  float m[rows][columns];
#pragma omp target map(from : m[0 : rows - 1][0 : columns]) // want: access-outside-section
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) m[r][c] = 0;
}

void member_array_overrun(void) {
  struct {
    float weights[8];
    int count[64];
  } s = {0};
#pragma omp target map(tofrom : s.weights[0 : 9]) // want: section-out-of-bounds
  s.weights[0] = 1;
}

double half_is_written_and_all_comes_back(int n) {
  double *a = malloc(2 * n * sizeof *a), sum = 0;
  for (int i = 0; i < 2 * n; i++) a[i] = 1;
#pragma omp target teams distribute parallel for map(from : a[0 : 2 * n]) // want: lost-host-write
  for (int i = 0; i < n; i++) a[i] = 2;
  for (int i = 0; i < 2 * n; i++) sum += a[i];
  return sum;
}

double only_the_halo_is_updated(int n, int steps) {
  double *u = calloc(n, sizeof *u), *v = calloc(n, sizeof *v);
#pragma omp target data map(tofrom : u[0 : n]) map(alloc : v[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target update from(u[1 : 1], u[n - 2 : 1])
    u[0] = u[n - 2];
    u[n - 1] = u[1];
#pragma omp target update to(u[0 : 1], u[n - 1 : 1])
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++) v[i] = u[i - 1] + u[i + 1];
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++) u[i] = v[i];
  }
  return u[1];
}

void one_end_of_the_halo_is_forgotten(int n, int steps) {
  double *u = calloc(n, sizeof *u), *v = calloc(n, sizeof *v);
#pragma omp target data map(to : u[0 : n]) map(alloc : v[0 : n])
  for (int step = 0; step < steps; step++) {
    u[0] = u[n - 1] = step;
#pragma omp target update to(u[0 : 1])
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++) v[i] = u[i - 1] + u[i + 1]; // want: stale-device-read
  }
}

void update_goes_the_wrong_way(int n) {
  double *a = calloc(n, sizeof *a), *b = malloc(n * sizeof *b);
#pragma omp target data map(to : a[0 : n]) map(from : b[0 : n])
  {
    for (int i = 0; i < n; i++) a[i] = i;
#pragma omp target update from(a[0 : n]) // want: lost-host-write
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) b[i] = a[i];
  }
}

double result_overwritten_by_update_to(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to : a[0 : n]) // want: stale-host-read
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) a[i] = i;
#pragma omp target update to(a[0 : n])
  }
  return a[1];
}

double residual_reset_on_the_host_only(const double *r, int n, int steps) {
  double norm = 0;
#pragma omp target data map(to : r[0 : n]) map(tofrom : norm)
  for (int step = 0; step < steps; step++) {
    norm = 0;
#pragma omp target teams distribute parallel for reduction(+ : norm) // want: stale-device-read
    for (int i = 0; i < n; i++) norm += r[i] * r[i];
#pragma omp target update from(norm)
  }
  return norm;
}

void convergence_test_never_sees_the_device(double *r, int n) {
  double change = 1;
#pragma omp target data map(tofrom : r[0 : n], change)
  while (change > 1e-6) {
#pragma omp target map(tofrom : change) // want: stale-host-read
    change = r[0] /= 2;
  }
}

double update_to_undoes_the_kernel(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) a[i] = i;
#pragma omp target update to(a[0 : n]) // want: stale-host-read
  }
  return a[1];
}

void second_half_with_the_full_length(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target teams loop map(tofrom : a[n / 2 : n]) // want: section-out-of-bounds
  for (int i = n / 2; i < n; i++) a[i] *= 2;
}

void ghost_cells_left_out_of_the_length(int nx, int ny) {
  double *a = calloc((nx + 2) * (ny + 2), sizeof *a);
#pragma omp target teams loop collapse(2) map(tofrom : a[0 : nx * ny]) // want: access-outside-section
  for (int y = 1; y <= ny; y++)
    for (int x = 1; x <= nx; x++) a[y * (nx + 2) + x] = 0;
}

void staging_buffer_sent_only_once(const double *a, int blocks, int size) {
  double *staging = malloc(size * sizeof *staging);
#pragma omp target data map(alloc : staging[0 : size])
  for (int b = 0; b < blocks; b++) {
    memcpy(staging, a + b * size, size * sizeof *a);
#pragma omp target update to(staging[0 : size]) if (b == 0)
#pragma omp target teams loop
    for (int i = 0; i < size; i++) staging[i] += 1; // want: stale-device-read
  }
}

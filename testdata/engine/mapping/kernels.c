// The shapes that kernels take: device functions, tiles, conditions and recurrences.
#include <math.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define AT(m, r, c) (m)[(r) * n + (c)]

#pragma omp begin declare target
static double dot(const double *a, const double *b, int n) {
  double s = 0;
  for (int i = 0; i < n; i++) s += a[i] * b[i];
  return s;
}
#pragma omp end declare target

void device_function_reads_too_far(int n) {
  double *m = calloc(n * n, sizeof *m), *x = calloc(n, sizeof *x), *y = malloc(n * sizeof *y);
#pragma omp target teams distribute parallel for map(to : m[0 : n], x[0 : n]) map(from : y[0 : n]) // want: access-outside-section
  for (int r = 0; r < n; r++) y[r] = dot(&m[r * n], x, n);
}

static void gemm(int n, double beta, const double *a, double *c) {
#pragma omp target teams distribute parallel for collapse(2)
  for (int r = 0; r < n; r++)
    for (int k = 0; k < n; k++) AT(c, r, k) = AT(a, r, k) + (beta != 0 ? beta * AT(c, r, k) : 0);
}

void zero_beta_reads_no_output(int n) {
  double *a = calloc(n * n, sizeof *a), *c = malloc(n * n * sizeof *c);
#pragma omp target data map(to : a[0 : n * n]) map(from : c[0 : n * n])
  gemm(n, 0.0, a, c);
}

void other_beta_does(int n) {
  double *a = calloc(n * n, sizeof *a), *c = calloc(n * n, sizeof *c);
#pragma omp target data map(to : a[0 : n * n]) map(from : c[0 : n * n]) // want: uninit-device-read
  gemm(n, 1.0, a, c);
}

void first_pass_overwrites(int n, int passes) {
  double *c = malloc(n * sizeof *c);
#pragma omp target data map(from : c[0 : n])
  for (int pass = 0; pass < passes; pass++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) c[i] = pass == 0 ? i : c[i] + i;
  }
}

void first_term_overwrites(int n) {
  double *c = malloc(n * sizeof *c);
#pragma omp target teams distribute parallel for map(from : c[0 : n])
  for (int i = 0; i < n; i++)
    for (int k = 0; k < n; k++) {
      if (k == 0) c[i] = 0;
      c[i] += k;
    }
}

double prefix_sum_with_a_seed(int n) {
  double *s = malloc(n * sizeof *s);
#pragma omp target map(from : s[0 : n])
  {
    s[0] = 0;
    for (int i = 1; i < n; i++) s[i] = s[i - 1] + i;
  }
  return s[n - 1];
}

double prefix_sum_seeded_on_the_host(int n) {
  double *s = malloc(n * sizeof *s);
  s[0] = 0;
#pragma omp target map(from : s[0 : n]) // want: uninit-device-read
  for (int i = 1; i < n; i++) s[i] = s[i - 1] + i;
  return s[n - 1];
}

void matrix_product_adds_to_from(int n) {
  double *a = calloc(n * n, sizeof *a), *c = calloc(n * n, sizeof *c);
#pragma omp target teams distribute parallel for collapse(2) map(to : a[0 : n * n]) map(from : c[0 : n * n]) // want: uninit-device-read
  for (int r0 = 0; r0 < n; r0 += 16)
    for (int c0 = 0; c0 < n; c0 += 16)
      for (int r = r0; r < r0 + 16 && r < n; r++)
        for (int k = c0; k < c0 + 16 && k < n; k++) AT(c, r, k) += AT(a, r, k);
}

void sparse_product_forgets_the_columns(int rows, int entries) {
  int *start = calloc(rows + 1, sizeof *start), *column = calloc(entries, sizeof *column);
  double *x = calloc(rows, sizeof *x), *y = malloc(rows * sizeof *y);
  for (int r = 0; r <= rows; r++) start[r] = r * (entries / rows);
#pragma omp target teams distribute parallel for map(to : start[0 : rows + 1], x[0 : rows]) map(from : y[0 : rows])
  for (int r = 0; r < rows; r++) {
    double s = 0;
    for (int k = start[r]; k < start[r + 1]; k++) s += x[column[k]]; // want: unmapped-pointer
    y[r] = s;
  }
}

void optional_input_is_null(int n) {
  double *a = calloc(n, sizeof *a), *weights = NULL;
#pragma omp target teams distribute parallel for map(tofrom : a[0 : n])
  for (int i = 0; i < n; i++) a[i] *= weights ? weights[i] : 1;
}

void optional_input_mapped_when_used(int n, int weighted) {
  double *a = calloc(n, sizeof *a), *weights = calloc(n, sizeof *weights);
#pragma omp target teams distribute parallel for map(tofrom : a[0 : n]) map(to : weights[0 : weighted ? n : 0])
  for (int i = 0; i < n; i++)
    if (weighted) a[i] *= weights[i];
}

void periodic_neighbours(int n) {
  double *u = calloc(n, sizeof *u), *v = malloc(n * sizeof *v);
#pragma omp target teams distribute parallel for map(to : u[0 : n]) map(from : v[0 : n])
  for (int i = 0; i < n; i++) v[i] = u[(i + 1) % n] + u[(i + n - 1) % n] + u[i == 0 ? n - 1 : i - 1];
}

void stencil_without_a_guard(int n) {
  double *u = calloc(n, sizeof *u), *v = malloc(n * sizeof *v);
#pragma omp target teams distribute parallel for map(to : u[0 : n]) map(from : v[0 : n]) // want: access-outside-section
  for (int i = 0; i < n; i++) v[i] = u[i + 1] - u[i];
}

void mirrored_one_too_far(int n) {
  double *u = calloc(n + 1, sizeof *u), *v = malloc(n * sizeof *v);
#pragma omp target teams distribute parallel for map(to : u[0 : n]) map(from : v[0 : n]) // want: access-outside-section
  for (int i = 0; i < n; i++) v[i] = u[n - i];
}

void rows_through_a_pointer_to_arrays(int n) {
  double(*m)[n] = calloc(n + 1, sizeof *m);
#pragma omp target teams distribute map(tofrom : m[0 : n][0 : n]) // want: access-outside-section
  for (int r = 1; r <= n; r++)
    for (int c = 0; c < n; c++) m[r][c] = m[r - 1][c]; // want: kernel-data-race
}

void cube_mapped_as_a_plane(int nx, int ny, int nz) {
  float *f = calloc((size_t)nx * ny * nz, sizeof *f);
#pragma omp target enter data map(to : f[0 : nx * ny]) // want: access-outside-section
#pragma omp target teams distribute parallel for collapse(3)
  for (int z = 0; z < nz; z++)
    for (int y = 0; y < ny; y++)
      for (int x = 0; x < nx; x++) f[(z * ny + y) * nx + x] = 0;
#pragma omp target exit data map(from : f[0 : nx * ny])
}

double partial_sums_of_teams(int n) {
  double *a = calloc(n, sizeof *a), partial[64], total = 0;
#pragma omp target teams num_teams(64) map(to : a[0 : n]) map(from : partial)
  {
    double s = 0;
#pragma omp distribute
    for (int i = 0; i < n; i++) s += a[i];
    partial[omp_get_team_num()] = s;
  }
  for (int t = 0; t < 64; t++) total += partial[t];
  return total;
}

int compacted_output(int n) {
  int *out = malloc(n * sizeof *out), count = 0, sum = 0;
#pragma omp target teams distribute parallel for map(from : out[0 : n]) map(tofrom : count)
  for (int i = 0; i < n; i++)
    if (i % 3 == 0) {
      int slot;
#pragma omp atomic capture
      slot = count++;
      out[slot] = i;
    }
  for (int i = 0; i < count; i++) sum += out[i];
  return sum;
}

void only_the_upper_triangle_is_used(int n) {
  double *m = calloc(n * n, sizeof *m);
#pragma omp target teams distribute map(from : m[0 : n * n])
  for (int r = 0; r < n; r++)
    for (int c = r; c < n; c++) AT(m, r, c) = 1;
  for (int r = 0; r < n; r++)
    for (int c = r; c < n; c++) printf("%f\n", AT(m, r, c));
}

void loop_until_the_device_says_done(int n) {
  int *level = calloc(n, sizeof *level), changed;
#pragma omp target data map(tofrom : level[0 : n])
  do {
    changed = 0;
#pragma omp target teams distribute parallel for // want: stale-host-read
    for (int i = 1; i < n; i++)
      if (level[i] > level[i - 1] + 1) {
        level[i] = level[i - 1] + 1;
        changed = 1;
      }
  } while (changed);
}

void swapped_buffers_and_the_wrong_one_fetched(int n) {
  double *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b);
#pragma omp target data map(tofrom : a[0 : n]) map(to : b[0 : n]) // want: stale-host-read
  for (int step = 0; step < 101; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) b[i] = a[i] + 1;
    double *t = a;
    a = b;
    b = t;
  }
  printf("%f\n", a[0]);
}

void result_of_one_kernel_dropped_before_the_next(int n) {
  double *t = calloc(n, sizeof *t), *out = malloc(n * sizeof *out);
#pragma omp target teams distribute parallel for map(alloc : t[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) t[i] = i;
#pragma omp target teams distribute parallel for map(to : t[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++) out[i] = t[i];
}

void scratch_does_not_survive_between_kernels(int n) {
  double *t = malloc(n * sizeof *t), *out = malloc(n * sizeof *out);
#pragma omp target teams distribute parallel for map(alloc : t[0 : n])
  for (int i = 0; i < n; i++) t[i] = i;
#pragma omp target teams distribute parallel for map(alloc : t[0 : n]) map(from : out[0 : n]) // want: uninit-device-read
  for (int i = 0; i < n; i++) out[i] = t[i];
}

void half_is_sent(int n) {
  double *a = calloc(2 * n, sizeof *a), s = 0;
#pragma omp target data map(alloc : a[0 : 2 * n]) // want: uninit-device-read
  {
#pragma omp target update to(a[0 : n])
#pragma omp target teams distribute parallel for reduction(+ : s)
    for (int i = 0; i < 2 * n; i++) s += a[i];
  }
}

void update_longer_than_the_map(int n) {
  double *a = calloc(2 * n, sizeof *a);
#pragma omp target data map(to : a[0 : n])
  {
#pragma omp target update from(a[0 : 2 * n]) // want: section-overlap
  }
}

void pointer_moves_on_between_enter_and_exit(int n) {
  double *a = calloc(2 * n, sizeof *a), *p = a;
#pragma omp target enter data map(to : p[0 : n])
  p += n;
#pragma omp target exit data map(from : p[0 : n]) // want: not-mapped
  free(a);                                        // want: free-while-mapped
}

void pointer_replaced_inside_the_region(int n) {
  double *a = calloc(n, sizeof *a), *first = a;
#pragma omp target data map(to : a[0 : n])
  {
    a = calloc(2 * n, sizeof *a);
#pragma omp target
    a[0] = 1; // want: unmapped-pointer
  }
  free(first);
}

void device_block_passed_with_no_clause(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
#pragma omp target
  d[0] = 1;
  omp_target_free(d, 0);
}

void device_block_mapped(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
#pragma omp target map(to : d[0 : n]) // want: wrong-address-space
  d[0] = 1;
  omp_target_free(d, 0);
}

void device_address_escapes_its_region(int n) {
  double *a = calloc(n, sizeof *a), *saved;
#pragma omp target enter data map(to : a[0 : n])
#pragma omp target data use_device_addr(a[0 : n])
  saved = a;
  printf("%f\n", saved[0]); // want: wrong-address-space
#pragma omp target exit data map(delete : a[0 : n])
}

void device_copy_filled_by_memcpy(int n) {
  double *a = malloc(n * sizeof *a), *source = calloc(n, sizeof *source), s = 0;
#pragma omp target data map(alloc : a[0 : n])
  {
    omp_target_memcpy(omp_get_mapped_ptr(a, 0), source, n * sizeof *a, 0, 0, 0, omp_get_initial_device());
#pragma omp target teams distribute parallel for reduction(+ : s)
    for (int i = 0; i < n; i++) s += a[i];
  }
}

struct holder {
  double *on_device;
  int n;
};

void member_holds_a_device_block(int n) {
  struct holder h = {omp_target_alloc(n * sizeof(double), 0), n};
#pragma omp target teams distribute parallel for map(to : h)
  for (int i = 0; i < h.n; i++) h.on_device[i] = i;
  omp_target_free(h.on_device, 0);
}

void holder_freed_before_its_block(int n) {
  struct holder *h = malloc(sizeof *h);
  h->on_device = omp_target_alloc(n * sizeof(double), 0); // want: device-memory-leak
  free(h);
}

static void takes_a_struct_by_value(struct holder h) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < h.n; i++) h.on_device[i] = i; // want: unmapped-pointer
}

void copy_of_a_struct_is_not_attached(int n) {
  struct holder h = {calloc(n, sizeof(double)), n};
#pragma omp target data map(to : h) map(tofrom : h.on_device[0 : n])
  takes_a_struct_by_value(h);
}

void firstprivate_array_is_a_copy(int n) {
  double weights[3] = {1, 2, 1}, *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n])
  for (int step = 0; step < 10; step++) {
    weights[1] = step;
#pragma omp target teams distribute parallel for firstprivate(weights)
    for (int i = 0; i < n; i++) a[i] *= weights[1];
  }
}

void mapped_scalar_passed_by_value_is_current(int n) {
  double dt = 1, *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n]) map(to : dt)
  for (int step = 0; step < 10; step++) {
    dt /= 2;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) a[i] *= dt;
  }
}

void device_result_passed_by_value_is_old(int n) {
  double norm = 0, *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n], norm)
  {
#pragma omp target teams distribute parallel for reduction(+ : norm)
    for (int i = 0; i < n; i++) norm += a[i] * a[i];
#pragma omp target teams distribute parallel for // want: stale-host-read
    for (int i = 0; i < n; i++) a[i] /= sqrt(norm);
  }
}

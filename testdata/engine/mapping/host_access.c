// The many ways in which the host writes what a kernel then reads, and reads what one wrote.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static double sum(const double *a, int n) {
  double s = 0;
#pragma omp target teams distribute parallel for reduction(+ : s) map(to : a[0 : n]) // want: stale-device-read
  for (int i = 0; i < n; i++) s += a[i];
  return s;
}

double frames_read_from_a_file(FILE *in, int n) {
  double *frame = calloc(n, sizeof *frame), total = 0;
#pragma omp target data map(to : frame[0 : n])
  while (fread(frame, sizeof *frame, n, in) == (size_t)n) total += sum(frame, n);
  return total;
}

void cleared_on_the_host(int n, int steps) {
  double *force = calloc(n, sizeof *force);
#pragma omp target data map(to : force[0 : n])
  for (int step = 0; step < steps; step++) {
    memset(force, 0, n * sizeof *force);
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) force[i] += i; // want: stale-device-read
  }
}

void copied_on_the_host(int n, int steps) {
  double *u = calloc(n, sizeof *u), *v = calloc(n, sizeof *v);
#pragma omp target data map(to : u[0 : n], v[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) v[i] = u[i] + 1; // want: stale-device-read
#pragma omp target update from(v[0 : n])
    memcpy(u, v, n * sizeof *u);
  }
}

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

int sorted_on_the_host(int n) {
  int *keys = calloc(n, sizeof *keys), least;
#pragma omp target data map(to : keys[0 : n])
  {
    qsort(keys, n, sizeof *keys, compare);
#pragma omp target map(from : least)
    least = keys[0]; // want: stale-device-read
  }
  return least;
}

void pointer_walk(int n) {
  float *a = calloc(n, sizeof *a);
#pragma omp target teams distribute parallel for map(to : a[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) a[i] = i;
  for (const float *p = a; p != a + n; p++) printf("%f\n", *p);
}

void text_changed_on_the_device(void) {
  char text[16] = "hello";
#pragma omp target map(to : text) // want: stale-host-read
  for (int i = 0; i < 5; i++) text[i] -= 32;
  puts(text);
}

void gathered_through_an_index(const int *neighbour, int n) {
  double *x = malloc(n * sizeof *x), *y = malloc(n * sizeof *y);
  for (int i = 0; i < n; i++) x[i] = i;
#pragma omp target teams distribute parallel for map(to : neighbour[0 : n]) map(alloc : x[0 : n]) map(from : y[0 : n]) // want: uninit-device-read
  for (int i = 0; i < n; i++) y[i] = x[neighbour[i]];
}

void scattered_through_an_index(const int *bin, int n, int bins) {
  int *count = calloc(bins, sizeof *count);
#pragma omp target teams distribute parallel for map(to : bin[0 : n], count[0 : bins]) // want: stale-host-read
  for (int i = 0; i < n; i++) {
#pragma omp atomic
    count[bin[i]]++;
  }
  for (int b = 0; b < bins; b++) printf("%d\n", count[b]);
}

void boundary_set_on_the_host_inside_the_region(int n) {
  double *u = calloc(n, sizeof *u);
#pragma omp target data map(tofrom : u[0 : n]) // want: lost-host-write
  {
#pragma omp target teams distribute parallel for
    for (int i = 1; i < n - 1; i++) u[i] = i;
    u[0] = u[n - 1] = -1;
  }
  for (int i = 0; i < n; i++) printf("%f\n", u[i]);
}

void border_of_a_matrix_never_written(int n) {
  double *u = malloc(n * n * sizeof *u);
  for (int i = 0; i < n * n; i++) u[i] = 1;
#pragma omp target teams distribute parallel for collapse(2) map(from : u[0 : n * n]) // want: lost-host-write
  for (int y = 1; y < n - 1; y++)
    for (int x = 1; x < n - 1; x++) u[y * n + x] = 2;
  for (int i = 0; i < n * n; i++) printf("%f\n", u[i]);
}

void border_of_a_scratch_matrix_is_read(int n) {
  double *u = calloc(n * n, sizeof *u), *t = malloc(n * n * sizeof *t);
#pragma omp target data map(tofrom : u[0 : n * n]) map(alloc : t[0 : n * n]) // want: uninit-device-read
  {
#pragma omp target teams distribute parallel for collapse(2)
    for (int y = 1; y < n - 1; y++)
      for (int x = 1; x < n - 1; x++) t[y * n + x] = u[y * n + x - 1];
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n * n; i++) u[i] = t[i];
  }
}

int flag_mapped_from_is_set_only_sometimes(const double *v, int n) {
  int bad = 0;
#pragma omp target teams distribute parallel for map(to : v[0 : n]) map(from : bad) // want: lost-host-write
  for (int i = 0; i < n; i++)
    if (v[i] < 0) bad = 1;
  return bad;
}

int flag_mapped_from_is_set_either_way(const double *v, int n) {
  int bad = 0, last = 0;
#pragma omp target map(to : v[0 : n]) map(from : bad, last)
  for (int i = 0; i < n; i++) {
    if (v[i] < 0)
      bad = 1;
    else
      bad = 0;
    if (i == n - 1) last = i;
  }
  return bad + last;
}

struct particle {
  float x, v, mass;
};

float member_of_each_element_changed(int n) {
  struct particle *p = calloc(n, sizeof *p);
#pragma omp target data map(to : p[0 : n])
  {
    for (int i = 0; i < n; i++) p[i].mass = 2;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) p[i].v += 1 / p[i].mass; // want: stale-device-read
  }
  return 0;
}

float member_of_each_element_not_fetched(int n) {
  struct particle *p = calloc(n, sizeof *p);
  float energy = 0;
#pragma omp target teams distribute parallel for map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i].v += 1;
  for (int i = 0; i < n; i++) energy += p[i].v * p[i].v;
  return energy;
}

float other_member_of_each_element_is_current(int n) {
  struct particle *p = calloc(n, sizeof *p);
  float mass = 0;
#pragma omp target teams distribute parallel for map(to : p[0 : n])
  for (int i = 0; i < n; i++) p[i].v += 1;
  for (int i = 0; i < n; i++) mass += p[i].mass;
  return mass;
}

void update_under_another_condition(int n, int steps) {
  double *u = calloc(n, sizeof *u);
#pragma omp target data map(to : u[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) u[i] += 1;
    if (step % 10 == 0) {
#pragma omp target update from(u[0 : n])
    }
    if (step % 5 == 0) printf("%f\n", u[0]); // want: stale-host-read
  }
}

void update_under_the_same_condition(int n, int steps, int every) {
  double *u = calloc(n, sizeof *u);
#pragma omp target data map(to : u[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) u[i] += 1;
#pragma omp target update from(u[0 : n]) if (step % every == 0)
    if (step % every == 0) printf("%f\n", u[0]);
  }
}

void update_at_a_coarser_multiple(int n, int steps) {
  double *u = calloc(n, sizeof *u);
#pragma omp target data map(to : u[0 : n])
  for (int step = 0; step < steps; step++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) u[i] += 1;
#pragma omp target update from(u[0 : n]) if (step % 5 == 0)
    if (step % 10 == 0) printf("%f\n", u[0]);
  }
}

double rows_fetched_one_by_one(int rows, int columns) {
  double *m = calloc(rows * columns, sizeof *m), total = 0;
#pragma omp target data map(to : m[0 : rows * columns])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < rows * columns; i++) m[i] = i;
    for (int r = 0; r < rows; r++) {
#pragma omp target update from(m[r * columns : columns])
    }
  }
  for (int i = 0; i < rows * columns; i++) total += m[i];
  return total;
}

double column_fetched_by_stride(int rows) {
  double *m = calloc(rows * 8, sizeof *m), total = 0;
#pragma omp target data map(to : m[0 : rows * 8])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < rows * 8; i++) m[i] = i;
#pragma omp target update from(m[3 : rows : 8])
  }
  for (int r = 0; r < rows; r++) total += m[8 * r + 3];
  return total;
}

double fetched_before_the_last_kernel(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] = i;
#pragma omp target update from(a[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] /= n;
#pragma omp target exit data map(delete : a[0 : n]) // want: stale-host-read
  return a[1];
}

void update_names_the_pointer(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to : a[0 : n])
  {
    a[0] = 1;
#pragma omp target update to(a) // want: not-mapped
  }
}

void grows_between_the_maps(int n) {
  double *a = calloc(2 * n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
  n *= 2;
#pragma omp target teams distribute parallel for map(tofrom : a[0 : n]) // want: section-overlap
  for (int i = 0; i < n; i++) a[i] = 1;
}

void windows_with_halos_overlap(int n) {
  double *a = calloc(2 * n, sizeof *a);
#pragma omp target data map(to : a[0 : n + 1])
#pragma omp target data map(to : a[n - 1 : n + 1]) // want: section-overlap
  ;
}

void two_windows_of_one_directive_overlap(int n) {
  double *a = calloc(n + 1, sizeof *a), *in = a, *out = a + 1;
#pragma omp target map(to : in[0 : n]) map(from : out[0 : n]) // want: section-overlap
  for (int i = 0; i < n; i++) out[i] = in[i];
}

void halves_of_one_pool(int n) {
  double *pool = calloc(2 * n, sizeof *pool), *in = pool, *out = pool + n;
#pragma omp target teams distribute parallel for map(to : in[0 : n]) map(from : out[0 : n])
  for (int i = 0; i < n; i++) out[i] = in[i];
  printf("%f\n", out[0] + in[0]);
}

void second_half_of_a_pool_forgotten(int n) {
  double *pool = calloc(3 * n, sizeof *pool), *in = pool, *out = pool + 2 * n;
#pragma omp target teams distribute parallel for map(to : in[0 : n])
  for (int i = 0; i < n; i++) out[i] = in[i]; // want: unmapped-pointer
}

void next_half_of_a_pool_forgotten(int n) {
  double *pool = calloc(2 * n, sizeof *pool), *in = pool, *out = pool + n;
#pragma omp target teams distribute parallel for map(to : in[0 : n]) // want: access-outside-section
  for (int i = 0; i < n; i++) out[i] = in[i];
}

void pointer_to_a_local_scalar(void) {
  int result = 0, *out = &result;
#pragma omp target
  *out = 1; // want: unmapped-pointer
}

void kernel_after_the_region(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] = i;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a[i] *= 2; // want: unmapped-pointer
}

void library_call_in_a_kernel(int n) {
  double *a = calloc(n, sizeof *a), *b = malloc(n * sizeof *b);
#pragma omp target map(from : b[0 : n])
  memcpy(b, a, n * sizeof *a); // want: unmapped-pointer
}

void grid_stride_loop(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target teams distribute map(tofrom : a[0 : n])
  for (int block = 0; block < (n + 255) / 256; block++)
#pragma omp parallel for
    for (int t = 0; t < 256; t++)
      if (block * 256 + t < n) a[block * 256 + t] += 1;
}

void interleaved_pairs_mapped_by_count(int n) {
  double *z = calloc(2 * n, sizeof *z);
#pragma omp target teams distribute parallel for map(tofrom : z[0 : n]) // want: access-outside-section
  for (int i = 0; i < n; i++) z[2 * i + 1] = -z[2 * i];
}

void leading_dimension_ignored(int n) {
  int pitch = n + 8;
  double *m = calloc(n * pitch, sizeof *m);
#pragma omp target teams distribute parallel for collapse(2) map(tofrom : m[0 : n * n]) // want: access-outside-section
  for (int r = 0; r < n; r++)
    for (int c = 0; c < n; c++) m[r * pitch + c] = 0;
}

void lengths_of_two_matrices_swapped(void) {
  int m = 64, k = 32, n = 16;
  double *a = calloc(m * k, sizeof *a), *b = calloc(k * n, sizeof *b);
#pragma omp target enter data map(to : a[0 : m * k], b[0 : m * k]) // want: section-out-of-bounds
#pragma omp target exit data map(delete : a[0 : m * k], b[0 : k * n])
}

void offset_pointer_with_the_full_length(int n) {
  double *block = calloc(n + 2, sizeof *block), *inner = block + 1;
#pragma omp target map(tofrom : inner[-1 : n + 2])
  for (int i = -1; i <= n; i++) inner[i] = 0;
#pragma omp target map(tofrom : inner[0 : n + 2]) // want: section-out-of-bounds
  inner[0] = 0;
}

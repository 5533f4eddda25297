// Structs inside structs, members mapped one by one, and pointers that are set on the device.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

struct axis {
  int n;
  double *points;
};

struct domain {
  struct axis x, y;
  struct axis *time;
  double dt, totals[4];
  int steps;
};

static struct domain *make(int n) {
  struct domain *d = calloc(1, sizeof *d);
  d->x = (struct axis){n, calloc(n, sizeof(double))};
  d->y = (struct axis){n, calloc(n, sizeof(double))};
  d->time = malloc(sizeof *d->time);
  d->time->n = n;
  d->time->points = calloc(n, sizeof(double));
  return d;
}

double all_levels_mapped(int n) {
  struct domain *d = make(n);
#pragma omp target map(to : d[0 : 1], d->time[0 : 1], d->time->points[0 : n]) map(tofrom : d->x.points[0 : n])
  for (int i = 0; i < n; i++) d->x.points[i] = d->time->points[i] * d->dt;
  return d->x.points[0];
}

void last_level_forgotten(int n) {
  struct domain *d = make(n);
#pragma omp target map(to : d[0 : 1], d->time[0 : 1])
  for (int i = 0; i < d->time->n; i++) d->time->points[i] = i; // want: unmapped-pointer
}

void middle_level_forgotten(int n) {
  struct domain *d = make(n);
#pragma omp target data map(to : d[0 : 1])
#pragma omp target
  d->dt = d->time->n; // want: unmapped-pointer
}

void pointee_before_the_struct_then_used(int n) {
  struct axis a = {n, calloc(n, sizeof(double))};
#pragma omp target data map(to : a.points[0 : n])
#pragma omp target data map(to : a)
#pragma omp target
  a.points[0] = 1; // want: unmapped-pointer
}

double members_of_one_construct(void) {
  struct domain d = {0};
#pragma omp target map(to : d.dt, d.steps) map(from : d.totals)
  for (int i = 0; i < 4; i++) d.totals[i] = d.dt * d.steps;
  return d.totals[0];
}

double no_compiler_maps_the_member_that_is_not_named(void) {
  struct domain d = {0};
#pragma omp target map(from : d.totals) // want: access-outside-section
  for (int i = 0; i < 4; i++) d.totals[i] = d.steps;
  return d.totals[0];
}

void members_entered_one_by_one(void) {
  struct domain d = {0};
#pragma omp target data map(to : d.dt)
#pragma omp target data map(to : d.steps) // want: section-overlap
  ;
}

double one_member_fetched_and_another_read(void) {
  struct domain d = {0};
#pragma omp target data map(to : d)
  {
#pragma omp target
    {
      d.dt = 1;
      d.steps = 2;
    }
#pragma omp target update from(d.dt) // want: stale-host-read
  }
  return d.dt * d.steps;
}

int host_counter_in_a_struct_that_comes_back(void) {
  struct domain d = {0};
#pragma omp target data map(tofrom : d) // want: lost-host-write
  for (int i = 0; i < 100; i++) {
#pragma omp target
    d.totals[0] += 1;
    d.steps++;
  }
  return d.steps;
}

void member_reallocated_and_mapped_again(int n) {
  struct axis a = {n, calloc(n, sizeof(double))};
#pragma omp target enter data map(to : a, a.points[0 : n])
#pragma omp target exit data map(delete : a.points[0 : n])
  a.points = realloc(a.points, 2 * n * sizeof(double));
  a.n = 2 * n;
#pragma omp target enter data map(to : a.points[0 : a.n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < a.n; i++) a.points[i] = i; // want: stale-device-read
#pragma omp target exit data map(delete : a.points[0 : a.n], a)
}

void pointee_released_and_still_used(int n) {
  struct axis a = {n, calloc(n, sizeof(double))};
#pragma omp target data map(to : a)
  {
#pragma omp target data map(to : a.points[0 : n])
    ;
#pragma omp target
    a.points[0] = 1; // want: unmapped-pointer
  }
}

void struct_released_and_its_pointee_kept(int n) {
  struct axis *a = malloc(sizeof *a);
  a->points = calloc(n, sizeof(double));
#pragma omp target enter data map(to : a[0 : 1], a->points[0 : n])
#pragma omp target exit data map(delete : a[0 : 1])
  free(a->points); // want: free-while-mapped
  free(a);
}

void struct_pointer_mapped_by_name(int n) {
  struct domain *d = make(n);
#pragma omp target map(tofrom : d)
  d->dt = 1; // want: unmapped-pointer
}

double struct_by_dereference(int n) {
  struct domain *d = make(n);
#pragma omp target map(tofrom : *d)
  d->dt = 1;
  return d->dt;
}

struct packet {
  int n;
  double values[];
};

void flexible_member_left_behind(int n) {
  struct packet *p = calloc(1, sizeof *p + n * sizeof(double));
#pragma omp target map(tofrom : p[0 : 1]) // want: access-outside-section
  for (int i = 0; i < n; i++) p->values[i] = i;
}

void flexible_member_mapped(int n) {
  struct packet *p = calloc(1, sizeof *p + n * sizeof(double));
#pragma omp target map(tofrom : p->n, p->values[0 : n])
  for (int i = 0; i < n; i++) p->values[i] = p->n;
}

void rows_mapped_as_a_rectangle(int rows, int columns) {
  double **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = calloc(columns, sizeof **t);
  double *first = t[0];
#pragma omp target map(tofrom : first[0 : rows * columns]) // want: section-out-of-bounds
  first[0] = 1;
}

void rows_entered_before_their_table(int rows, int columns) {
  double **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = calloc(columns, sizeof **t);
  for (int r = 0; r < rows; r++) {
    double *row = t[r];
#pragma omp target enter data map(to : row[0 : columns])
  }
#pragma omp target teams distribute map(to : t[0 : rows])
  for (int r = 0; r < rows; r++) t[r][0] = 1; // want: unmapped-pointer
  for (int r = 0; r < rows; r++) {
#pragma omp target exit data map(release : t[r][0 : columns])
  }
}

void rows_freed_while_mapped(int rows, int columns) {
  double **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = calloc(columns, sizeof **t);
#pragma omp target enter data map(to : t[0 : rows])
  for (int r = 0; r < rows; r++) {
#pragma omp target enter data map(to : t[r][0 : columns])
  }
#pragma omp target exit data map(delete : t[0 : rows])
  for (int r = 0; r < rows; r++) free(t[r]); // want: free-while-mapped
  free(t);
}

double rows_never_fetched(int rows, int columns) {
  double **t = malloc(rows * sizeof *t), sum = 0;
  for (int r = 0; r < rows; r++) t[r] = calloc(columns, sizeof **t);
#pragma omp target enter data map(to : t[0 : rows])
  for (int r = 0; r < rows; r++) {
#pragma omp target enter data map(to : t[r][0 : columns])
  }
#pragma omp target teams distribute
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) t[r][c] = r;
  for (int r = 0; r < rows; r++) {
#pragma omp target exit data map(release : t[r][0 : columns]) // want: stale-host-read
  }
#pragma omp target exit data map(release : t[0 : rows])
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) sum += t[r][c];
  return sum;
}

double table_of_device_addresses(int n) {
  double *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *table[2];
#pragma omp target data map(tofrom : a[0 : n], b[0 : n])
  {
#pragma omp target data use_device_ptr(a, b)
    {
      table[0] = a;
      table[1] = b;
    }
#pragma omp target teams distribute map(to : table)
    for (int k = 0; k < 2; k++) table[k][0] = k;
  }
  return a[0] + b[0];
}

void table_of_host_addresses(int n) {
  double *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *table[2] = {a, b};
#pragma omp target teams distribute map(to : table) map(tofrom : a[0 : n], b[0 : n])
  for (int k = 0; k < 2; k++) table[k][0] = k; // want: unmapped-pointer
}

int member_attached_by_memcpy(int n) {
  omp_set_default_device(0);
  struct axis a = {n, calloc(n, sizeof(double))}, *s = &a;
  double *points = a.points;
#pragma omp target data map(to : a, points[0 : n])
  {
    void *address = omp_get_mapped_ptr(points, 0);
    omp_target_memcpy(omp_get_mapped_ptr(&s->points, 0), &address, sizeof address, 0, 0, 0, omp_get_initial_device());
#pragma omp target
    a.n = a.points[0];
  }
  return a.points != NULL;
}

double attached_in_a_callers_struct(struct axis *mapped, int n) {
  double *points = mapped->points = calloc(n, sizeof *points);
#pragma omp target enter data map(to : points[0 : n])
#pragma omp target
  mapped->points = points;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) mapped->points[i] = i;
  return mapped->points[0]; // want: stale-host-read
}

void second_device_block_not_sent(int n) {
  double *first = omp_target_alloc(8, omp_get_default_device());
  struct axis a = {n, first};
#pragma omp target enter data map(to : a)
  a.points = omp_target_alloc(n * sizeof(double), omp_get_default_device());
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) a.points[i] = i; // want: stale-device-read
#pragma omp target exit data map(delete : a)
  omp_target_free(first, omp_get_default_device());
  omp_target_free(a.points, omp_get_default_device());
}

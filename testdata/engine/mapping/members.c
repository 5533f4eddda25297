// Structs, their pointer members, tables of rows, lists and mappers.
#include <stdlib.h>

typedef struct {
  int n;
  double dt, *x, *v;
} Body;

static Body make(int n) {
  Body b = {n, 0.1, calloc(n, sizeof(double)), calloc(n, sizeof(double))};
  return b;
}

static void drift(Body *b) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < b->n; i++) b->x[i] += b->dt * b->v[i];
}

double deep_copy(int n) {
  Body b = make(n);
#pragma omp target enter data map(to : b)
#pragma omp target enter data map(to : b.x[0 : n], b.v[0 : n])
  b.dt = 0.2;
#pragma omp target update to(b)
  drift(&b);
#pragma omp target exit data map(from : b.x[0 : n]) map(release : b.v[0 : n])
#pragma omp target exit data map(release : b)
  return b.x[0];
}

void struct_after_its_pointee(int n) {
  Body b = make(n);
  double *x = b.x;
#pragma omp target data map(tofrom : x[0 : n])
#pragma omp target map(to : b)
  b.x[0] = 1; // want: unmapped-pointer
}

void one_member_forgotten(int n) {
  Body b = make(n);
#pragma omp target map(to : b) map(tofrom : b.x[0 : n])
  for (int i = 0; i < n; i++) b.x[i] += b.v[i]; // want: unmapped-pointer
}

void member_forgotten_and_struct_implicit(int n) {
  Body b = make(n);
#pragma omp target map(tofrom : b.x[0 : n])
  for (int i = 0; i < n; i++) b.x[i] += b.v[i]; // want: unmapped-pointer
}

void member_forgotten_behind_pointer(int n) {
  Body *b = malloc(sizeof *b);
  *b = make(n);
#pragma omp target data map(to : b[0 : 1]) map(tofrom : b->x[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) b->x[i] += b->v[i]; // want: unmapped-pointer
}

void scalar_member_changed(int n) {
  Body b = make(n);
#pragma omp target data map(to : b) map(tofrom : b.x[0 : n])
  {
    b.dt = 0.5;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) b.x[i] += b.dt; // want: stale-device-read
  }
}

double members_swapped_on_host_only(int n) {
  Body b = make(n);
#pragma omp target data map(to : b) map(tofrom : b.x[0 : n], b.v[0 : n])
  {
    double *t = b.x;
    b.x = b.v;
    b.v = t;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) b.x[i] = 1; // want: stale-device-read
  }
  return b.x[0];
}

double struct_copied_back_without_its_data(int n) {
  Body b = make(n);
#pragma omp target enter data map(to : b, b.x[0 : n])
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) b.x[i] = i;
#pragma omp target update from(b)
  double first = b.x[0]; // want: stale-host-read
#pragma omp target exit data map(delete : b.x[0 : n], b)
  return first;
}

static double **table(int rows, int columns) {
  double **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = calloc(columns, sizeof **t);
  return t;
}

void rows_not_mapped(int rows, int columns) {
  double **t = table(rows, columns);
#pragma omp target teams distribute map(tofrom : t[0 : rows])
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) t[r][c] = r; // want: unmapped-pointer
}

double rows_mapped(int rows, int columns) {
  double **t = table(rows, columns);
#pragma omp target enter data map(to : t[0 : rows])
  for (int r = 0; r < rows; r++) {
#pragma omp target enter data map(to : t[r][0 : columns])
  }
#pragma omp target teams distribute
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) t[r][c] += r;
  for (int r = 0; r < rows; r++) {
#pragma omp target exit data map(from : t[r][0 : columns])
  }
#pragma omp target exit data map(release : t[0 : rows])
  return t[0][0];
}

void rows_into_one_block(int rows, int columns) {
  double *block = calloc(rows * columns, sizeof *block), **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = block + r * columns;
#pragma omp target teams distribute map(to : t[0 : rows]) map(tofrom : block[0 : rows * columns])
  for (int r = 0; r < rows; r++)
    for (int c = 0; c < columns; c++) t[r][c] = r; // want: unmapped-pointer
}

double rows_pointed_on_the_device(int rows, int columns) {
  double *block = calloc(rows * columns, sizeof *block), **t = malloc(rows * sizeof *t);
  for (int r = 0; r < rows; r++) t[r] = block + r * columns;
#pragma omp target data map(alloc : t[0 : rows]) map(tofrom : block[0 : rows * columns])
  {
#pragma omp target
    for (int r = 0; r < rows; r++) t[r] = block + r * columns;
#pragma omp target teams distribute
    for (int r = 0; r < rows; r++)
      for (int c = 0; c < columns; c++) t[r][c] = r;
  }
  return t[1][1];
}

void array_of_structs_with_pointers(int count, int n) {
  Body *all = malloc(count * sizeof *all);
  for (int k = 0; k < count; k++) all[k].x = calloc(n, sizeof(double));
#pragma omp target teams distribute map(to : all[0 : count])
  for (int k = 0; k < count; k++) all[k].x[0] = 1; // want: unmapped-pointer
}

struct node {
  int value;
  struct node *next;
};

int list_linked_on_the_device(void) {
  struct node tail = {2, NULL}, head = {1, &tail}, *h = &head, *t = &tail;
  int sum = 0;
#pragma omp target data map(to : head, tail)
  {
#pragma omp target
    h->next = t;
#pragma omp target map(tofrom : sum)
    sum = h->value + h->next->value;
  }
  return sum + head.next->value;
}

int only_the_head_of_a_list(void) {
  struct node tail = {2, NULL}, head = {1, &tail};
  int sum = 0;
#pragma omp target map(to : head) map(tofrom : sum)
  sum = head.value + head.next->value; // want: unmapped-pointer
  return sum;
}

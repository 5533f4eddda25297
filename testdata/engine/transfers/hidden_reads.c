// Each copy back has a reader that is easy to overlook, so needless-transfer is silent.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define STEP(a) _Pragma("omp target teams loop") for (int i = 0; i < n; i++) a[i] += 1

void store_away(const float *a);
static const float *kept;
float exported[100000];

static void on_the_way_to_exit(int n, int wanted) {
  float *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom: a[0:n])
  STEP(a);
  if (wanted) {
    printf("%f\n", a[0]);
    exit(1);
  }
  free(a);
}

static void in_the_next_pass(int n, int steps) {
  float *a = calloc(n, sizeof *a);
#pragma omp target data map(to: a[0:n])
  for (int step = 0; step < steps; step++) {
    printf("%f\n", a[0]);
    STEP(a);
#pragma omp target update from(a[0:n])
  }
}

static void report_if_due(const float *a, int step) {
  if (step > 0 && step % 2 == 0)
    printf("%f\n", a[0]);
}

static void in_even_passes(int n) {
  float *a = calloc(n, sizeof *a);
#pragma omp target data map(to: a[0:n])
  for (int step = 0; step < 50; step++) {
    STEP(a);
#pragma omp target update from(a[0:n])
    report_if_due(a, step);
  }
}

static void in_one_pass(int n) {
  float *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *c = calloc(n, sizeof *c);
#pragma omp target data map(to: a[0:n], b[0:n], c[0:n])
  for (int step = 0, count = 0; step < 50; step++) {
    STEP(a);
    STEP(b);
    STEP(c);
#pragma omp target update from(a[0:n], b[0:n], c[0:n])
    if (step == 2)
      printf("%f\n", a[0]);
    if (step == 47)
      printf("%f\n", b[0]);
    if (++count == 20) {
      printf("%f\n", c[0]);
      count = 0;
    }
  }
}

static void by_a_library(int n, FILE *out) {
  float *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), first;
#pragma omp target data map(tofrom: a[0:n], b[0:n])
  {
    STEP(a);
    STEP(b);
  }
  fwrite(a, sizeof *a, n, out);
  memcpy(&first, b, sizeof first);
}

static void through_a_choice(int n, int which) {
  float *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *both[] = {a, b};
#pragma omp target data map(tofrom: a[0:n], b[0:n])
  {
    STEP(a);
    STEP(b);
  }
  printf("%f\n", both[which][0]);
}

static void out_of_sight(int n) {
  float *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b);
  store_away(b);
#pragma omp target data map(tofrom: a[0:n], b[0:n], exported)
  {
    STEP(a);
    STEP(b);
    STEP(exported);
  }
  store_away(a);
}

static void print_kept(void) { printf("%f\n", kept[0]); }

static void at_exit(int n) {
  float *a = calloc(n, sizeof *a);
  kept = a;
  atexit(print_kept);
#pragma omp target data map(tofrom: a[0:n])
  STEP(a);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  on_the_way_to_exit(n, argc > 3);
  in_the_next_pass(n, argc);
  in_even_passes(n);
  in_one_pass(n);
  by_a_library(n, stdout);
  through_a_choice(n, argc % 2);
  out_of_sight(n);
  at_exit(n);
}

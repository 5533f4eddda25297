// tolerates: stale-host-read
// To move or drop any of these copies would change what some path sees, so needless-transfer is silent.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

#define NEW(n) calloc(n, sizeof(float))
#define EACH(i) for (int i = 0; i < n; i++)

static void read_before_a_break(int n, int last) {
  float *a = NEW(n);
  for (int step = 0; step < 6; step++) {
#pragma omp target teams loop map(tofrom: a[0:n])
    EACH(i) a[i] += 1;
    if (step == last) {
      printf("%f\n", a[0]);
      break;
    }
  }
}

static void written_before_a_break(int n) {
  float *a = NEW(n);
  while (1) {
#pragma omp target teams loop map(tofrom: a[0:n])
    EACH(i) a[i] += 1;
    if (rand() == 0) {
      a[0] = 0;
      break;
    }
  }
  printf("%f\n", a[0] + a[1]);
}

static void skips_the_last_pass(int n) {
  float *a = NEW(n);
#pragma omp target data map(to: a[0:n])
  for (int step = 0; step < 4; step++) {
    if (step % 2)
      continue;
#pragma omp target teams loop
    EACH(i) a[i] += 1;
#pragma omp target update from(a[0:n])
  }
  printf("%f\n", a[0]);
}

static void returns_from_the_loop(float *a, int n, int last) {
  for (int step = 0; step < 6; step++) {
#pragma omp target teams loop
    EACH(i) a[i] += 1;
#pragma omp target update from(a[0:n])
    if (step == last)
      return;
  }
}

static void advance(float *a, int n) {
#pragma omp target teams loop
  EACH(i) a[i] += 1;
#pragma omp target update from(a[0:n])
}

static void helpers(int n, int last) {
  float *a = NEW(n), *b = NEW(n);
#pragma omp target data map(to: a[0:n], b[0:n])
  {
    returns_from_the_loop(b, n, last);
    advance(a, n);
    printf("%f\n", a[0]);
    for (int step = 0; step < 4; step++)
      advance(a, n);
  }
  printf("%f\n", a[0] + b[0]);
}

static void outlasts_its_region(int n, int keeps) {
  float *a = NEW(n), sum = 0;
#pragma omp target data map(to: a[0:n])
  {
#pragma omp target enter data map(to: a[0:n]) if(keeps)
  }
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
  EACH(i) sum += a[i];
#pragma omp target exit data map(release: a[0:n]) if(keeps)
  printf("%f\n", sum);
}

static void present_on_one_path(int n, int keeps) {
  float *a = NEW(n), sum = 0;
  if (keeps)
    a[0] = 1;
  else {
#pragma omp target enter data map(alloc: a[0:n])
  }
#pragma omp target data map(alloc: a[0:n])
  {
#pragma omp target update to(a[0:n])
  }
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
  EACH(i) sum += a[i];
#pragma omp target exit data map(release: a[0:n]) if(!keeps)
  printf("%f\n", sum);
}

static void asks_the_runtime(int n) {
  float *a = NEW(n), *b = NEW(n);
  for (int step = 0; step < 4; step++) {
    printf("%d\n", omp_target_is_present(a, 0));
#pragma omp target teams loop map(tofrom: a[0:n])
    EACH(i) a[i] += 1;
  }
  for (int step = 0; step < 4; step++) {
    omp_set_default_device(1);
#pragma omp target teams loop map(tofrom: b[0:n])
    EACH(i) b[i] += 1;
  }
  printf("%f\n", a[0] + b[0]);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), last = atoi(argv[2]);
  read_before_a_break(n, last);
  written_before_a_break(n);
  skips_the_last_pass(n);
  helpers(n, last);
  outlasts_its_region(n, argc > 3);
  present_on_one_path(n, argc > 4);
  asks_the_runtime(n);
}

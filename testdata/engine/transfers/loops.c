// tolerates: stale-host-read
// Copies that one region, or one copy outside the loop, can stand for.
#include <stdio.h>
#include <stdlib.h>

#define NEW(n) calloc(n, sizeof(float))
#define EACH(i) for (int i = 0; i < n; i++)

static void swapped_grids(int n, int steps) {
  float *now = NEW(n), *next = NEW(n);
  for (int step = 0; step < steps; step++) {
#pragma omp target teams loop map(to: now[0:n]) map(from: next[0:n]) // want: needless-transfer note
    EACH(i) next[i] = now[i] + 1;
    float *t = now;
    now = next;
    next = t;
  }
  printf("%f\n", now[0]);
}

static void updates(int n, int steps) {
  float *table = NEW(n), *state = NEW(n);
#pragma omp target data map(alloc: table[0:n]) map(to: state[0:n])
  for (int step = 0; step < steps; step++) {
#pragma omp target update to(table[0:n]) // want: needless-transfer note
#pragma omp target teams loop
    EACH(i) state[i] += table[i];
#pragma omp target update from(state[0:n]) // want: needless-transfer note
  }
  printf("%f\n", state[0]);
}

static void fetched_and_sent_back(int n) {
  float *a = NEW(n);
#pragma omp target data map(tofrom: a[0:n])
  {
#pragma omp target teams loop
    EACH(i) a[i] += 1;
#pragma omp target update from(a[0:n])
    printf("%f\n", a[0]);
#pragma omp target update to(a[0:n]) // want: needless-transfer note
#pragma omp target teams loop
    EACH(i) a[i] += 1;
  }
  printf("%f\n", a[0]);
}

static void two_kernels(int n) {
  float *a = malloc(n * sizeof *a), sum = 0;
#pragma omp target teams loop map(from: a[0:n])
  EACH(i) a[i] = i;
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum) // want: needless-transfer note
  EACH(i) sum += a[i];
  printf("%f\n", sum);
}

static void either_of_two_kernels(int n, int which) {
  float *a = NEW(n), sum = 0;
  if (which) {
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
    EACH(i) sum += a[i];
  } else {
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
    EACH(i) sum -= a[i];
  }
  printf("%f\n", sum);
}

// A region would let each pass see what the one before has left in the device's copy.
static void fresh_input_each_pass(int n, int steps) {
  float *a = NEW(n), *b = NEW(n), sum = 0;
#pragma omp target data map(alloc: b[0:n])
  for (int step = 0; step < steps; step++) {
#pragma omp target update to(b[0:n])
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
    EACH(i) sum += ++a[i] + ++b[i];
  }
  printf("%f\n", sum);
}

static void changed_now_and_then(int n, int steps) {
  float *a = NEW(n), *b = NEW(n), sum = 0;
  for (int step = 0; step < steps; step++) {
    if (step == 0)
      a[0] = 1;
    if (step % 100 == 99)
      b[0] += 1;
#pragma omp target teams loop map(to: a[0:n], b[0:n]) reduction(+: sum)
    EACH(i) sum += a[i] + b[i];
  }
  printf("%f\n", sum);
}

static void another_part_each_pass(int n, int parts) {
  float *a = NEW(n * parts), sum = 0;
  for (int part = 0; part < parts; part++) {
#pragma omp target teams loop map(to: a[part * n:n]) reduction(+: sum)
    EACH(i) sum += a[part * n + i];
  }
  printf("%f\n", sum);
}

static void only_if_asked(int n, int steps, int asked) {
  float *a = NEW(n), sum = 0;
  for (int step = 0; step < steps; step++)
    if (asked) {
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
      EACH(i) sum += a[i];
    }
  printf("%f\n", sum);
}

static void not_waited_for(int n, int steps) {
  float *a = NEW(n), *b = NEW(n);
#pragma omp target data map(tofrom: b[0:n])
  {
    for (int step = 0; step < steps; step++) {
#pragma omp target teams loop map(to: a[0:n]) nowait depend(inout: b[0])
      EACH(i) b[i] += a[i];
    }
#pragma omp taskwait
  }
  printf("%f\n", b[0]);
}

static void measures_the_bus(int n, int steps) {
  float *a = NEW(n);
#pragma omp target data map(alloc: a[0:n])
  for (int step = 0; step < steps; step++) {
#pragma omp target update to(a[0:n])
  }
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), steps = atoi(argv[2]);
  swapped_grids(n, steps);
  updates(n, steps);
  fetched_and_sent_back(n);
  two_kernels(n);
  either_of_two_kernels(n, argc > 3);
  fresh_input_each_pass(n, steps);
  changed_now_and_then(n, steps);
  another_part_each_pass(n, steps);
  only_if_asked(n, steps, argc > 4);
  not_waited_for(n, steps);
  measures_the_bus(n, steps);
}

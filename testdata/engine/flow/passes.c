// Loops that offload: their first, middle and last passes, and pointers that take turns.
#include <stdio.h>
#include <stdlib.h>

static void step(const double *from, double *to, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    to[i] = from[i] + 1;
}

static void odd_number_of_swaps(int n, int steps) {
  double *now = calloc(n, sizeof *now), *next = calloc(n, sizeof *next);
#pragma omp target data map(tofrom: now[0:n]) map(alloc: next[0:n]) // want: stale-host-read
  for (int t = 0; t < steps; t++) {
    step(now, next, n);
    double *spare = now;
    now = next, next = spare;
  }
  printf("%g\n", now[0]);
}

static void even_number_of_swaps(int n) {
  double *now = calloc(n, sizeof *now), *next = calloc(n, sizeof *next);
#pragma omp target data map(tofrom: now[0:n]) map(alloc: next[0:n])
  for (int t = 0; t < 100; t++) {
    step(now, next, n);
    double *spare = now;
    now = next, next = spare;
  }
  printf("%g\n", now[0]);
}

static void buffers_by_parity(int n, int steps) {
  double *buffer[2] = {calloc(n, sizeof(double)), calloc(n, sizeof(double))};
  double *even = buffer[0], *odd = buffer[1];
#pragma omp target data map(to: even[0:n]) map(alloc: odd[0:n])
  {
    for (int t = 0; t < steps; t++)
      step(buffer[t % 2], buffer[(t + 1) % 2], n);
    double *last = buffer[steps % 2];
#pragma omp target update from(last[0:n])
    printf("%g\n", last[0]);
  }
}

static void fetched_on_the_last_pass(int n, int steps) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to: a[0:n])
  for (int t = 0; t < steps; t++) {
    step(a, a, n);
    if (t == steps - 1) {
#pragma omp target update from(a[0:n])
    }
  }
  printf("%g\n", a[0]);
}

static void printed_now_and_then(int n, int steps) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom: a[0:n])
  for (int t = 0; t < steps; t++) {
    step(a, a, n);
    if ((t + 1) % 10 == 0)
      printf("%g\n", a[0]); // want: stale-host-read
  }
}

static void sent_in_chunks(int chunk, int chunks) {
  int n = chunk * chunks;
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(from: a[0:n])
  {
    for (int c = 0; c < chunks; c++) {
#pragma omp target update to(a[c * chunk:chunk])
    }
    step(a, a, n);
  }
  printf("%g\n", a[n - 1]);
}

static void mapped_in_chunks(int chunk, int chunks) {
  double *a = calloc(chunk * chunks, sizeof *a);
  for (int c = 0; c < chunks; c++) {
#pragma omp target enter data map(to: a[c * chunk:chunk])
  }
  for (int c = 0; c < chunks; c++) {
#pragma omp target exit data map(from: a[c * chunk:chunk])
  }
  free(a);
}

static void pipeline_fills_first(int n, int frames) {
  double *a = calloc(n, sizeof *a), *b = calloc(n, sizeof *b), *c = calloc(n, sizeof *c);
#pragma omp target data map(alloc: a[0:n], b[0:n], c[0:n])
  for (int t = 0; t < frames; t++) {
#pragma omp target update to(a[0:n])
    double *oldest = c;
    c = b, b = a, a = oldest;
    if (t >= 2)
      step(a, c, n);
  }
}

static void until_converged(int n) {
  double *a = calloc(n, sizeof *a), error = 1;
#pragma omp target data map(tofrom: a[0:n])
  while (error > 1e-6) {
    a[0] = error;
    error = 0;
#pragma omp target teams distribute parallel for reduction(+: error)
    for (int i = 0; i < n; i++)
      error += a[i]; // want: stale-device-read
  }
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), steps = atoi(argv[2]);
  odd_number_of_swaps(n, steps);
  even_number_of_swaps(n);
  buffers_by_parity(n, steps);
  fetched_on_the_last_pass(n, steps);
  printed_now_and_then(n, steps);
  sent_in_chunks(n, steps);
  mapped_in_chunks(n, steps);
  pipeline_fills_first(n, steps);
  until_converged(n);
}

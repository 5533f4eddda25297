// When the host may want its old copy, and when it cannot.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void reference(double *y, const double *x, int n) {
  for (int i = 0; i < n; i++)
    y[i] += 2 * x[i];
}

static void recomputed_from_the_same_inputs(int n) {
  double *x = calloc(n, sizeof *x), *y = calloc(n, sizeof *y);
#pragma omp target teams distribute parallel for map(to: x[0:n], y[0:n]) // want: stale-host-read note
  for (int i = 0; i < n; i++)
    y[i] += 2 * x[i];
  reference(y, x, n);
}

static void scratch_that_the_host_never_had(int n) {
  double *scratch = malloc(n * sizeof *scratch), sum = 0;
#pragma omp target map(alloc: scratch[0:n]) map(tofrom: sum) // want: stale-host-read error
  {
    for (int i = 0; i < n; i++)
      scratch[i] = i;
    for (int i = 0; i < n; i++)
      sum += scratch[i];
  }
  printf("%g %g\n", sum, scratch[0]);
}

static void attached_by_hand(int n) {
  struct { double *values; } holder = {calloc(n, sizeof(double))};
  double *values = holder.values;
#pragma omp target data map(to: holder, values[0:n])
#pragma omp target
  holder.values = values;
  free(holder.values);
}

static void written_by_the_first_thread(int teams) {
  double *partial = calloc(teams, sizeof *partial);
#pragma omp target teams num_teams(teams) map(from: partial[0:teams])
#pragma omp parallel
  if (omp_get_thread_num() == 0)
    partial[omp_get_team_num()] = omp_get_num_threads();
  printf("%g\n", partial[0]);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  recomputed_from_the_same_inputs(n);
  scratch_that_the_host_never_had(n);
  attached_by_hand(n);
  written_by_the_first_thread(n);
}

// Each side advances its own copy from the same start, and the results are compared elsewhere.
void side_by_side(double *state, const int *order, int n, int steps) {
#pragma omp target data map(to: state[0:n], order[0:n])
  for (int t = 0; t < steps; t++) {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      state[order[i]] *= 2;
    for (int i = 0; i < n; i++)
      state[order[i]] *= 2;
  }
}

double update_in_the_wrong_direction(void) {
  double a[8] = {0}, sum = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    for (int i = 0; i < 8; i++)
      a[i] = i;
#pragma omp target update to(a) // want: stale-device-read
#pragma omp target map(tofrom: sum)
    for (int i = 0; i < 8; i++)
      sum += a[i];
  }
  return sum;
}

// Each variant works in place and is given the same input.
void timed_one_by_one(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to: a[0:n])
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      a[i] += 1;
#pragma omp target update to(a[0:n])
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++)
      a[i] *= 2;
  }
}

static void decay_on_the_device(double *x, int n) {
#pragma omp target teams distribute parallel for map(to: x[0:n]) // want: stale-host-read error
  for (int i = 0; i < n; i++)
    x[i] *= 0.5;
}

double result_copied_but_never_fetched(int n) {
  double *x = calloc(n, sizeof *x), *result = malloc(n * sizeof *result);
  decay_on_the_device(x, n);
  memcpy(result, x, n * sizeof *x);
  return result[0];
}

// The host repeats the kernel's work on a copy of the input.
double reference_run_on_a_copy(int n) {
  double *x = calloc(n, sizeof *x), *reference = malloc(n * sizeof *reference);
#pragma omp target teams distribute parallel for map(to: x[0:n]) // want: stale-host-read note
  for (int i = 0; i < n; i++)
    x[i] *= 0.5;
  memcpy(reference, x, n * sizeof *x);
  for (int i = 0; i < n; i++)
    reference[i] *= 0.5;
  return reference[0];
}

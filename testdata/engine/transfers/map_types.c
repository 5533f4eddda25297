// A direction that one region can do without.
#include <stdio.h>
#include <stdlib.h>
#include <omp.h>

static float *input(int n) {
  float *a = malloc(n * sizeof *a);
  for (int i = 0; i < n; i++)
    a[i] = i;
  return a;
}

static void written_in_full(int n) {
  float *a = input(n);
#pragma omp target teams loop map(tofrom: a[0:n]) // want: needless-transfer note
  for (int i = 0; i < n; i++)
    a[i] = 2 * i;
  printf("%f\n", a[1]);
  free(a);
}

static void written_in_part(int n, int m) {
  float *a = input(n), *b = input(n), *c = input(n), *d = input(n), *e = input(n);
#pragma omp target teams loop map(tofrom: a[0:n], b[0:n], c[0:n], d[0:n])
  for (int i = 0; i < n; i++) {
    if (i > 0)
      a[i] = 0;
    b[i / 2] = 1;
    for (int j = 0; j < m; j++)
      c[i] = j;
    if (m > 3)
      d[i] = 0;
  }
#pragma omp target teams loop map(tofrom: e[0:n])
  for (int i = 0; i < n; i += 2)
    e[i] = 0;
  printf("%f\n", a[0] + b[0] + c[0] + d[0] + e[1]);
}

static void written_by_a_kernel_that_may_not_run(int n, int steps) {
  float *a = input(n), *b = input(n);
#pragma omp target data map(tofrom: a[0:n], b[0:n])
  {
    for (int step = 0; step < steps; step++)
#pragma omp target teams loop
      for (int i = 0; i < n; i++)
        a[i] = step;
    if (steps > 2)
#pragma omp target teams loop
      for (int i = 0; i < n; i++)
        b[i] = 0;
  }
  printf("%f\n", a[0] + b[0]);
}

static void scratch_comes_back(int n) {
  float *work = input(n), *unused = input(n), sum = 0;
#pragma omp target teams loop map(tofrom: work[0:n]) reduction(+: sum) // want: needless-transfer note
  for (int i = 0; i < n; i++)
    sum += work[i] *= 2;
#pragma omp target map(to: unused[0:n]) map(tofrom: sum) // want: needless-transfer note
  sum *= 2;
  printf("%f\n", sum);
  free(work);
  free(unused);
}

static void too_small_to_matter(void) {
  float a[100] = {0}, sum = 0;
#pragma omp target teams loop reduction(+: sum)
  for (int i = 0; i < 100; i++)
    sum += a[i];
  printf("%f\n", sum);
}

static void written_only_by_one_thread_alone(int n) {
  float *a = input(n);
#pragma omp target parallel for num_threads(8) map(tofrom: a[0:n])
  for (int i = 0; i < n; i++)
    if (omp_get_num_threads() == 1)
      a[i] = 0;
  printf("%f\n", a[0]);
}

static void of_a_type_with_no_known_size(int n) {
  __bf16 *a = calloc(n, sizeof *a), sum = 0;
#pragma omp target teams loop map(to: a[0:n]) reduction(+: sum)
  for (int i = 0; i < n; i++)
    sum += a[i];
  printf("%f\n", (float)sum);
}

static void scale_if(float *a, int n, int asked) {
#pragma omp target teams loop map(tofrom: a[0:n])
  for (int i = 0; i < n; i++)
    if (asked)
      a[i] *= 2;
}

static void shift(float *a, int n) {
#pragma omp target teams loop map(tofrom: a[0:n])
  for (int i = 0; i < n; i++)
    a[i] += 1;
}

static void one_caller_reads_it(int n) {
  float *a = input(n), *b = input(n), *c = input(n);
  shift(a, n);
  shift(b, n);
  scale_if(c, n, 0);
  printf("%f\n", b[0] + c[0]);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  written_in_full(n);
  written_in_part(n, argc);
  written_by_a_kernel_that_may_not_run(n, atoi(argv[2]));
  scratch_comes_back(n);
  too_small_to_matter();
  written_only_by_one_thread_alone(n);
  of_a_type_with_no_known_size(n);
  one_caller_reads_it(n);
}

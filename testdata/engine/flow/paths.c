// Tests of one condition agree, however far apart and in whatever form.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int use_gpu(void);

static void bump(double *a, int n) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++)
    a[i] += 1;
}

static void both_flags(int n, int wanted, int large) {
  double *a = calloc(n, sizeof *a);
  int offload = wanted && large > 9;
  if (wanted && large > 9) {
#pragma omp target enter data map(to: a[0:n])
  }
  if (offload)
    bump(a, n);
  if (large > 9)
    if (wanted) {
#pragma omp target exit data map(from: a[0:n])
    }
  free(a);
}

static void asked_twice(int n) {
  double *a = calloc(n, sizeof *a);
  if (use_gpu()) {
#pragma omp target enter data map(to: a[0:n])
  }
  if (use_gpu()) {
#pragma omp target exit data map(from: a[0:n])
  }
  free(a);
}

static void fetched_for_one_reader(int n, int verify, int verbose) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to: a[0:n])
  {
    bump(a, n);
    if (verify) {
#pragma omp target update from(a[0:n])
    }
    if (verify)
      printf("%g\n", a[0]);
    if (verbose)
      printf("%g\n", a[1]); // want: stale-host-read
  }
}

static void sent_if_changed(int n, const int *input) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom: a[0:n])
  {
    int changed = 0;
    for (int i = 0; i < n; i++)
      if (input[i])
        a[i] = input[i], changed = 1;
    if (changed) {
#pragma omp target update to(a[0:n])
    }
    bump(a, n);
  }
}

static void lengths_of_two_strings(const char *text) {
  int *codes = calloc(strlen(text), sizeof *codes), n = strlen(text);
#pragma omp target map(tofrom: codes[0:n])
  codes[0] = 1;
  free(codes);
}

int main(int argc, char **argv) {
  int n = atoi(argv[1]), p = atoi(argv[2]), q = atoi(argv[3]), input[64] = {0};
  fread(input, sizeof input, 1, stdin);
  both_flags(n, p, q);
  asked_twice(n);
  fetched_for_one_reader(n, p, q);
  sent_if_changed(64, input);
  lengths_of_two_strings(argv[0]);

  // Like exit(1), a failing return from main need not tidy up.
#pragma omp target enter data map(to: input)
  if (argc > 9)
    return 1;
#pragma omp target exit data map(release: input)
}

// A message whose length grows with what is packed is empty when nothing is.
double packed_or_empty(int n, int first, int second) {
  double *message = calloc(2 * n, sizeof *message), sum = 0;
  int length = 0;
#pragma omp target data map(alloc: message[0:2 * n])
  {
    for (int field = 0; field < 2; field++)
      if (field ? second : first) {
#pragma omp target teams distribute parallel for
        for (int i = 0; i < n; i++)
          message[length + i] = i;
        length += n;
      }
#pragma omp target update from(message[0:length])
  }
  for (int i = 0; i < length; i++)
    sum += message[i];
  return sum;
}

// The data says when there is nothing to carry over from the launch before.
void carried_between_launches(const int *restart, int n, int batches) {
  int *carry = malloc(n * sizeof *carry);
#pragma omp target data map(alloc: carry[0:n])
  for (int batch = 0; batch < batches; batch++) {
#pragma omp target teams distribute parallel for map(to: restart[0:n * batches])
    for (int i = 0; i < n; i++)
      carry[i] = restart[batch * n + i] ? 0 : carry[i] + 1;
  }
  free(carry);
}

// Unsigned sums wrap round, so the test can hold.
unsigned found_by_hash(void) {
  unsigned found = 0;
#pragma omp target teams distribute parallel for map(to: found) // want: stale-host-read
  for (int key = 0; key < 100; key++) {
    unsigned hash = key + 0xfffffff0u;
    if (hash == 7)
      found = key;
  }
  return found;
}

// Data that only bounds a loop says nothing of earlier launches.
void relaxed_from_ones(const int *row, const int *column, int n, int entries) {
  double *u = malloc(n * sizeof *u);
  for (int i = 0; i < n; i++)
    u[i] = 1;
#pragma omp target teams distribute parallel for map(to: row[0:n + 1], column[0:entries]) map(from: u[0:n]) // want: uninit-device-read
  for (int i = 0; i < n; i++) {
    double sum = 0;
    for (int j = row[i]; j < row[i + 1]; j++)
      sum += u[column[j]];
    u[i] = sum;
  }
  free(u);
}

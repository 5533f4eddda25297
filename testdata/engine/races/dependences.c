// Iterations that touch one element, and those that only seem to.
#define KERNEL _Pragma("omp target teams distribute parallel for map(tofrom: a[0:size])")

void neighbours(float *a, int n, int size) {
  KERNEL
  for (int i = 1; i < n - 1; i++)
    a[i] = a[i - 1] + a[i + 1]; // want: kernel-data-race error
}

void reversal(float *a, int n, int size) {
  KERNEL
  for (int i = 0; i < n; i++)
    a[i] = a[n - 1 - i]; // want: kernel-data-race error
}

void scaled_by_its_own_first(float *a, int n, int size) {
  KERNEL
  for (int i = 0; i < n; i++)
    a[i] /= a[0]; // want: kernel-data-race error
}

void far_apart(float *a, int size) {
  KERNEL
  for (int i = 0; i < 1000; i++)
    a[i + 100] = a[i]; // want: kernel-data-race error
}

void scatter(float *a, const float *w, int n, int size) {
#pragma omp target teams distribute parallel for map(tofrom: a[0:size]) map(to: w[0:3])
  for (int i = 0; i < n; i++)
    for (int k = 0; k < 3; k++)
      a[i + k] += w[k]; // want: kernel-data-race error
}

void transposed_in_place(float *a, int n) {
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: a[0:n * n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * n + j] = a[j * n + i]; // want: kernel-data-race error
}

void collapsed_inner_sum(float *row, int n, int m) {
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: row[0:n])
  for (int i = 0; i < n; i++)
    for (int j = 0; j < m; j++)
      row[i] += j; // want: kernel-data-race error
}

void flattened_inner_sum(float *row, int n, int m) {
#pragma omp target teams distribute parallel for map(tofrom: row[0:n])
  for (int k = 0; k < n * m; k++)
    row[k / m] += k % m; // want: kernel-data-race error
}

void through_a_defined_pointer(float *a, int n) {
  float *next = a + 1;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n + 1])
  for (int i = 0; i < n; i++)
    next[i] = a[i]; // want: kernel-data-race error
}

void lanes(float *a) {
#pragma omp target simd safelen(8) map(tofrom: a[0:100])
  for (int i = 4; i < 100; i++)
    a[i] = a[i - 4]; // want: kernel-data-race warning
#pragma omp target simd safelen(4) map(tofrom: a[0:100])
  for (int i = 4; i < 100; i++)
    a[i] = a[i - 4];
}

void apart_for_the_sizes_that_are_meant(float *a, int n, int pitch, int half, int parts, int size) {
  KERNEL
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      a[i * pitch + j] += 1;
  KERNEL
  for (int i = 0; i < n; i++)
    a[i] += a[i + half];
  KERNEL
  for (int i = 0; i < n; i++)
    a[i + 1024] = a[i];
  KERNEL
  for (int i = 0; i < n; i++)
    for (int d = 0; d < parts; d++)
      a[3 * i + d] *= 2;
}

void kept_apart_by_a_test(float *a, int n, int pivot, int size) {
  KERNEL
  for (int i = 0; i < n; i++)
    if (i != pivot)
      a[i] -= a[pivot];
  KERNEL
  for (int i = 1; i < n; i++)
    if (i % 2 == 1)
      a[i] += a[i - 1];
  KERNEL
  for (int i = 0; i < n; i++)
    if (i == 0)
      a[0] += 1;
  KERNEL
  for (int i = 0; i < n; i++)
    if (n == 1)
      a[0] += i;
  KERNEL
  for (int i = 0; i < n; i++)
    for (int j = 0; j < i; j++) {
      float t = a[i * n + j];
      a[i * n + j] = a[j * n + i];
      a[j * n + i] = t;
    }
}

void by_the_data(float *a, const int *to, int n, int size) {
#pragma omp target teams distribute parallel for map(tofrom: a[0:size]) map(to: to[0:n])
  for (int i = 1; i < n; i++) {
    a[to[i]] += 1;
    if (to[i] < 0)
      a[i] = a[i - 1];
  }
}

void options_exclude_each_other(float *a, int n, int forwards, float weight, int size) {
  KERNEL
  for (int i = 1; i < n; i++) {
    float t = 0;
    if (forwards && weight > 0)
      t = a[i - 1];
    if (!forwards || weight <= 0)
      a[i] = t;
  }
}

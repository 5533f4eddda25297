// options: -- -fopenacc
// OpenACC's gangs, workers and vector lanes.

void carried(float *a, int n) {
#pragma acc parallel loop copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1]; // want: kernel-data-race error
#pragma acc kernels loop independent copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1]; // want: kernel-data-race error
}

void left_to_the_compiler(float *a, int n) {
#pragma acc kernels loop gang vector copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
#pragma acc parallel loop auto copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
#pragma acc parallel loop seq copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
#pragma acc serial loop copy(a[0:n])
  for (int i = 1; i < n; i++)
    a[i] += a[i - 1];
}

float sums(const float *a, float *rows, int n) {
  float total = 0;
#pragma acc parallel loop copyin(a[0:n]) copy(total)
  for (int i = 0; i < n; i++)
    total += a[i]; // want: kernel-data-race warning
#pragma acc parallel loop gang copyin(a[0:n * n]) copyout(rows[0:n])
  for (int i = 0; i < n; i++) {
    float sum = 0;
#pragma acc loop vector
    for (int j = 0; j < n; j++)
      sum += a[i * n + j]; // want: kernel-data-race warning
    rows[i] = sum;
  }
#pragma acc parallel copyin(a[0:n]) reduction(+: total)
#pragma acc loop
  for (int i = 0; i < n; i++)
    total += a[i];
  return total;
}

void scratch(float *a, int n) {
  int i, j;
  float t, w[2] = {0};
#pragma acc parallel loop copy(a[0:n * n])
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) {
      t = a[i * n + j];
      a[i * n + j] = t * t;
    }
#pragma acc parallel loop tile(4, 4) gang vector private(t) copy(a[0:n * n])
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++) {
      t = a[i * n + j];
      a[i * n + j] = t * t;
    }
#pragma acc parallel loop gang worker copy(a[0:n])
  for (i = 0; i < n; i++)
#pragma acc loop seq
    for (j = 0; j < n; j++)
      a[i] += j;
#pragma acc parallel loop gang vector copy(a[0:n])
  for (i = 0; i < n; i++) {
    t = a[i]; // want: kernel-data-race warning
    a[i] = t * t;
  }
#pragma acc parallel loop copy(a[0:n])
  for (i = 0; i < n; i++) {
    w[0] = a[i]; // want: kernel-data-race error
    a[i] = w[0] * w[0];
  }
}

void two_loops(float *a, float *b, int n) {
#pragma acc parallel copy(a[0:n + 1], b[0:n])
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i; // want: kernel-data-race error
#pragma acc loop
    for (int i = 0; i < n; i++)
      b[i] = a[i + 1];
  }
#pragma acc parallel copy(a[0:n], b[0:n])
  {
#pragma acc loop
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc loop
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
#pragma acc kernels copy(a[0:n + 1], b[0:n])
  {
#pragma acc loop independent
    for (int i = 0; i < n; i++)
      a[i] = i;
#pragma acc loop independent
    for (int i = 0; i < n; i++)
      b[i] = a[i + 1];
  }
}

void vector_loops_wait(float *a, int n) {
  float row[33];
#pragma acc parallel loop gang private(row) copy(a[0:n * 32])
  for (int i = 0; i < n; i++) {
#pragma acc loop vector
    for (int j = 0; j < 33; j++)
      row[j] = i * j;
#pragma acc loop vector
    for (int j = 0; j < 32; j++)
      a[i * 32 + j] = row[j + 1] - row[j];
  }
}

void redundant(int *count, int n) {
#pragma acc parallel num_gangs(4) copy(count[0:1])
  count[0]++; // want: kernel-data-race error
#pragma acc parallel copy(count[0:1])
  count[0]++;
#pragma acc parallel loop copy(count[0:1])
  for (int i = 0; i < n; i++)
#pragma acc atomic
    count[0]++;
}

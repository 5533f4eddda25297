// safe: #pragma omp for ⏎ for (int i = 0; i <= n; i++)
void differences(float *a, float *b, int n) {
#pragma omp target parallel map(tofrom: a[0:n + 1], b[0:n])
  {
#pragma omp for nowait
    for (int i = 0; i <= n; i++)
      a[i] *= 2; // want: kernel-data-race
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = a[i + 1];
  }
}

// safe: map(tofrom: count) reduction(+: count) ⏎ for (int i = 0; i < n; i++) ⏎ #pragma omp parallel for reduction(+: count) ⏎
int negatives(const float *a, int n) {
  int count = 0;
#pragma omp target teams distribute map(to: a[0:n * n]) map(tofrom: count)
  for (int i = 0; i < n; i++)
#pragma omp parallel for
    for (int j = 0; j < n; j++)
      if (a[i * n + j] < 0)
        count++; // want: kernel-data-race
  return count;
}

// Host and device work on disjoint halves, and the end of the parallel region does the waiting.
enum { N = 4096 };

float halves(void) {
  float v[N] = {0};
#pragma omp parallel
  {
#pragma omp masked
#pragma omp target teams distribute parallel for nowait map(tofrom : v[0 : N / 2])
    for (int i = 0; i < N / 2; i++) v[i] += 1;
#pragma omp for schedule(dynamic)
    for (int i = N / 2; i < N; i++) v[i] += 1;
  }
  return v[0] + v[N - 1];
}

// unsafe: #pragma omp parallel for private(t) ⏎ for
void square(float *a, int n) {
#pragma omp target map(tofrom: a[0:n])
  {
    float t;
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      t = a[i]; // want: kernel-data-race
      a[i] = t * t;
    }
    a[0] = t;
  }
}

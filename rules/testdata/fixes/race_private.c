// safe: map(tofrom: a[0:n]) private(t) ⏎ for
void square(float *a, int n) {
  float t;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    t = a[i]; // want: kernel-data-race
    a[i] = t * t;
  }
}

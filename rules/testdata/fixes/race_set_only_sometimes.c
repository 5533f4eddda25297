// no fix
void fill_gaps(float *a, int n) {
  float last = 0;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    if (a[i] > 0)
      last = a[i]; // want: kernel-data-race
    a[i] = last;
  }
}

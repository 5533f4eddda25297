void scale(double *a, int n) {
#pragma omp traget map(tofrom: a[0:n]) // want: ignored-directive
  for (int i = 0; i < n; i++)
    a[i] *= 2;
#pragma omp task
  a[0] = 0;
}

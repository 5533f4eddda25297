// unsafe: map(to: a[0:n]) reduction(*: product) ⏎
double product_of(const double *a, int n) {
  double product = 1;
#pragma omp target teams distribute parallel for map(to: a[0:n]) // want: stale-host-read
  for (int i = 0; i < n; i++)
    product *= a[i];
  return product;
}

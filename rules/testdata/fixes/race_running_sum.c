// no fix
void prefix(int *a, int n) {
  int sum = 0;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n], sum)
  for (int i = 0; i < n; i++) {
    sum += a[i]; // want: kernel-data-race
    a[i] = sum;
  }
}

double update_of_absent_storage(void) {
  double a[8] = {0};
#pragma omp target update to(a) // want: not-mapped
  return a[0];
}

void clear(double *values, int n) {
#pragma omp parallel for
  for (int i = 0; i < n; i++)
    values[i] = 0;
}

void half_a_tile(void) {
  double half[512];
  clear(half, 512);
}

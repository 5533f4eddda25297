static void smooth(double *v, int n) {
#pragma omp target teams loop map(to: v[0:n])
  for (int i = 0; i < n; i++)
    v[i] *= 0.5;
}

int main(void) {
  int a[N] = {0};
  for (int i = 0; i < N; i++)
#pragma omp target map(to : a)
    a[i] = 1;
  return a[0];
}

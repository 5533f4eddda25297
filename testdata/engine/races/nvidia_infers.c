// options: -- -acc
// NVIDIA's compiler finds a reduction by itself, and cannot mend a dependence.

float sum_and_shift(float *a, int n) {
  float total = 0;
#pragma acc parallel loop copy(a[0:n], total)
  for (int i = 1; i < n; i++) {
    total += a[i];
    a[i - 1] = a[i]; // want: kernel-data-race error
  }
  return total;
}

// options: --toolchain gcc-14
// Nothing hides the race on an unmapped scalar if the program is built with GCC.

void square(float *a, int n) {
  float t;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    t = a[i]; // want: kernel-data-race error
    a[i] = t * t;
  }
}

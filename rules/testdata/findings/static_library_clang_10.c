// options: --toolchain clang-10
void bump(int *x) {
#pragma omp target map(x[0:1])
  x[0]++;
}

// options: --toolchain clang-11 -- -fPIC
void bump(int *x) {
#pragma omp target map(x[0:1])
  x[0]++;
}

// options: --toolchain clang-10 -- -fPIC
void first(int *x) {
#pragma omp target map(x[0:1]) // want: offload-at-exit warning
  x[0]++;
}

void second(int *x) {
#pragma omp target map(x[0:1])
  x[0]--;
}

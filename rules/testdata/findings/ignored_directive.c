#pragma GCC diagnostic ignored "-Wunused"

void upload(int *x, int *y) {
#pragma acc update device(x[0:1])
#if 0
#pragma target update to(x[0:1])
#endif
#pragma target enter data map(to: x[0:1]) // want: ignored-directive warning
#pragma OMP target exit data map(from: x[0:1]) // want: ignored-directive warning
// want-next: ignored-directive warning
#pragma omp target update to(x[0:1]) // \
    to(y[0:1])
// want-next: ignored-directive warning
#pragma omp target map(x[0:1]) \
#pragma omp teams
  x[0]++;
}

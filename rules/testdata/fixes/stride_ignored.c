// unsafe: x[0:N / 2:2]
#define N 8
int main(void) {
  int x[N] = {0};
#pragma omp target data map(to: x)
  {
#pragma omp target update from(x[0:N:2]) // want: section-out-of-bounds
  }
}

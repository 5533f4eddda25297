// unsafe: #pragma omp target ⏎ x[0]++
int main(void) {
  int x[1] = {0};
#pragma omp target data map(x)
  {
    for (int step = 0; step < 10; step++) {
#pragma omp target nowait // want: missing-depend
      x[0]++;
    }
#pragma omp taskwait
  }
  return x[0];
}

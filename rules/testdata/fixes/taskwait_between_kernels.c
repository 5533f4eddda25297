// safe: #pragma omp taskwait ⏎ #pragma omp target map(from: y)
int main(void) {
  int x[1], y;
#pragma omp target data map(alloc: x)
  {
#pragma omp target nowait
    x[0] = 1;
#pragma omp target map(from: y) // want: missing-depend
    y = x[0];
#pragma omp taskwait
  }
  return y;
}

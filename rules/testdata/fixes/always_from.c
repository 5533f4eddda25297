// unsafe: map(always, from: x)
int main(void) {
  int x[2] = {1, 2}, y;
#pragma omp target data map(to: x)
  {
#pragma omp target map(from: x) // want: stale-host-read
    x[0] = 3;
    y = x[0];
  }
  return y;
}

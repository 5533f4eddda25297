// unsafe: map(always, to: x)
int main(void) {
  int x[2] = {1, 2}, y;
#pragma omp target data map(to: x)
  {
    x[0] = 3;
#pragma omp target map(to: x) map(from: y) // want: stale-device-read
    y = x[0];
  }
  return y;
}

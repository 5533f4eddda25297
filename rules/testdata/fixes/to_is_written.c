// unsafe: map(tofrom: x)
int main(void) {
  int x[2] = {1, 2};
#pragma omp target map(to: x) // want: stale-host-read
  x[0] = 3;
  return x[0];
}

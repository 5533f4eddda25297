// unsafe: #pragma omp target map(tofrom: x) ⏎
int main(void) {
  int x = 1;
#pragma omp target // want: stale-host-read
  x = 3;
  return x;
}

// unsafe: map(from: a, b)
int main(void) {
  int a[1], b[1];
#pragma omp target map(alloc: a, b) // want: stale-host-read
  a[0] = b[0] = 1;
  return a[0] + b[0];
}

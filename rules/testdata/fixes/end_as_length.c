// unsafe: x[lo + 1:hi - (lo + 1)]
int main(void) {
  int x[10] = {0}, lo = 4, hi = 10;
#pragma omp target map(tofrom: x[lo + 1:hi]) // want: section-out-of-bounds
  x[5] = 1;
  return x[5];
}

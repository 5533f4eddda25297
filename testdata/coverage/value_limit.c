// The table gets more separate values than are kept.
#define TEN(x) x x x x x x x x x x

int main(void) {
  double a[8] = {0}, b[8] = {0}, *table[400];
  int next = 0;
  table[next++] = a;
  TEN(TEN(table[next++] = b; table[next++] = b; table[next++] = b;)) // place: fill
  double *p = table[0];
#pragma omp target map(p[0:8]) // kernel: value-limit at=fill storage=table
  p[0] = 1;
}

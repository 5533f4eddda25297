static void third(int *p) {
#pragma omp target map(to : p[0 : 1]) // want: stale-host-read warning
  p[0] = 1;
}
static void second(int *p) { third(p); }
static void first(int *p) { second(p); }

int three_calls_deep(void) {
  int x[1] = {0};
  for (int i = 0; i < 2; i++)
    first(x);
  return x[0];
}

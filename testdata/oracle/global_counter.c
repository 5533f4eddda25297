// want: stale-host-read
// Every loop counts on one global variable.
int i;

int main(void) {
  int a[64], bad = 0;
  for (i = 0; i < 64; i++) a[i] = i;
#ifdef FIXED
#pragma omp target parallel for map(tofrom: a)
#else
#pragma omp target parallel for map(to: a)
#endif
  for (i = 0; i < 64; i++) a[i] *= 2;
  for (i = 0; i < 64; i++) bad += a[i] != 2 * i;
  return bad;
}

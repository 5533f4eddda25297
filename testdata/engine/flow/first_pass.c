// Neither loop has a range that can be worked out, but both begin at the same element.
static int least(int a, int b) { return a < b ? a : b; }

double chunks(int n, int teams, int limit) {
  double a[4096], sum = 0;
#pragma omp target teams distribute map(alloc : a) // want: stale-host-read
  for (int team = 0; team < teams; team++)
    for (int i = 0; i < least(64, n - 64 * team); i++) a[64 * team + i] = i;
  for (int j = 0; j < least(n, limit); j++) sum += a[j];
  return sum;
}

// want: stale-device-read|stale-host-read
// An always copy replaces what a kernel left in a declare target array by the host's zeros.
#define N 16
unsigned b[N];
#pragma omp declare target(b)

int main(void) {
  unsigned sum = 0;
#pragma omp target
  for (int i = 0; i < N; i++) b[i] = i;
#ifdef FIXED
#pragma omp target map(tofrom: sum)
#else
#pragma omp target map(always, to: b) map(tofrom: sum)
#endif
  for (int i = 0; i < N; i++) sum += b[i];
  return sum != 120;
}

// want: stale-device-read
// A copy to the device overwrites a part of what a kernel wrote.
#define N 16
unsigned b[N];
#pragma omp declare target(b)

int main(void) {
  unsigned sum = 0;
#pragma omp target
  for (int i = 0; i < N; i++) b[i] = i;
#ifndef FIXED
#pragma omp target update to(b[N / 2:N / 2])
#endif
#pragma omp target map(tofrom: sum)
  for (int i = 0; i < N; i++) sum += b[i];
  return sum != 120;
}

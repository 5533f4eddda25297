// safe: map(alloc: t) map(to: x[0:N])
#define N 8
int main(void) {
  int x[N], t[N], sum = 0;
  for (int i = 0; i < N; i++)
    x[i] = i;
#pragma omp target map(alloc: t, x[0:N]) map(tofrom: sum) // want: uninit-device-read
  for (int i = 0; i < N; i++) {
    t[i] = x[i];
    sum += t[i];
  }
  return sum;
}

// safe: #pragma omp taskwait ⏎ for (int i = 0; i < 8; i++) ⏎ sum
int main(void) {
  static int x[8];
  int sum = 0;
#pragma omp target map(from: x) nowait
  for (int i = 0; i < 8; i++) {
    x[i] = i;
  }
  for (int i = 0; i < 8; i++)
    sum += x[i]; // want: async-host-access
  return sum;
}

// safe: map(tofrom: x)
int main(void) {
  int x[8] = {0};
#pragma omp target map(from: x) // want: lost-host-write
  for (int i = 1; i < 8; i++)
    x[i] = i;
  return x[0];
}

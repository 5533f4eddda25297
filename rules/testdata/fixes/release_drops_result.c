// unsafe: exit data map(from: x)
int main(void) {
  int x[2] = {1, 2};
#pragma omp target enter data map(to: x)
#pragma omp target
  x[0] = 3;
#pragma omp target exit data map(release: x) // want: stale-host-read
  return x[0];
}

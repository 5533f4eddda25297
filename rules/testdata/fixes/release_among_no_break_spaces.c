// safe: { ⏎ #pragma omp target exit data map(release: x[0:n]) device(1) ⏎ return 1; ⏎ }
static int x[8];
static int run(int n, int limit) {
 #pragma omp target enter data map(to: x[0:n]) device(1) // want: missing-exit-data warning
  if (n > limit) 
    return 1;
#pragma omp target exit data map(from: x[0:n]) device(1)
  return 0;
}
int main(int argc, char **argv) { return run(8, argc * 4); }

// no fix
static int x[16];
static int run(int *p, int limit) {
#pragma omp target enter data map(to: p[0:8]) // want: missing-exit-data warning
  p += 8;
  if (limit > 2)
    return 1;
#pragma omp target exit data map(from: x[0:8])
  return 0;
}
int main(int argc, char **argv) { return run(x, argc); }

// Two paths can be kept apart.
static void few(int flag) {
  double a[8] = {0}, b[8] = {0}, *p = a;
  if (flag) p = b;
#pragma omp target map(p[0:8]) // kernel: checked
  p[0] = 1;
}

// The threads of a kernel cannot.
static void many(void) {
  double a[8] = {0}, b[8] = {0};
#pragma omp target teams distribute parallel for map(a, b) // kernel: paths-disagree at=fork
  for (int i = 0; i < 8; i++) {
    double *p = a;
    if (i % 2) // place: fork
      p = b;
    p[i] = 1;
  }
}

int main(int argc, char **argv) {
  few(argc > 1);
  many();
}

// The target is chosen at run time.
static void twice(double *p) {
#pragma omp target map(p[0:8]) // kernel: partly indirect-call at=call
  p[0] *= 2;
}

static void halve(double *p) {
#pragma omp target map(p[0:8]) // kernel: indirect-call at=call
  p[0] /= 2;
}

int main(int argc, char **argv) {
  double a[8] = {0};
  void (*steps[])(double *) = {twice, halve};
  twice(a);
  steps[argc % 2](a); // place: call
}

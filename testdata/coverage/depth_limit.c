// given: call-depth=1
// remedy: call-depth=2
static void inner(double *a) {
#pragma omp target map(a[0:8]) // kernel: depth-limit at=call function=inner
  a[0] = 1;
}

static void outer(double *a) {
#pragma omp target map(a[0:8]) // kernel: checked
  a[0] = 2;
  inner(a); // place: call
}

int main(void) {
  double a[8] = {0};
  outer(a);
}

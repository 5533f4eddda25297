// remedy: steps=2200000
#define TEN(x) x x x x x x x x x x

static void costly(double *a, int n) {
  TEN(TEN(TEN(n++; n++; n++; n++; n++;)))
#pragma omp target map(a[0:8]) // kernel: partly cost-limit at=call function=costly
  a[0] = n;
}

int main(void) {
  double a[8] = {0};
  costly(a, 1);
  costly(a, 2);
  costly(a, 3); // place: call
}

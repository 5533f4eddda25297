// A call through an unknown pointer may run any function whose address is taken and that fits.
typedef void Step(double *);
Step *choose(void);

static void fits(double *p) {
#pragma omp target map(p[0:8]) // kernel: partly indirect-call at=call
  p[0] = 1;
}

static void takes_two(double *p, int n) {
#pragma omp target map(p[0:n]) // kernel: checked
  p[0] = 1;
}

int main(void) {
  double a[8], b[8];
  Step *first = fits;
  void (*second)(double *, int) = takes_two;
  first(a);
  second(a, 8);
  choose()(b); // place: call
}

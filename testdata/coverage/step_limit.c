// given: steps=100
// remedy: steps=10000
#define TEN(x) x x x x x x x x x x

static int work(int n) {
  TEN(TEN(n++;))
  return n;
}

static void scale(double *a) {
#pragma omp target map(a[0:8]) // kernel: partly step-limit at=call function=scale
  a[0] *= 2;
}

int main(int argc, char **argv) {
  double a[8] = {0};
  scale(a);
  TEN(argc = work(argc);)
  scale(a); // place: call
}

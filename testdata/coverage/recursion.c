// The first call is followed, and the calls that it makes of itself are not.
static void cycle(double *a, int level) {
#pragma omp target map(a[0:8]) // kernel: partly recursion at=call function=cycle
  a[level] = 1;
  if (level > 0) cycle(a, level - 1); // place: call
}

int main(void) {
  double a[8] = {0};
  cycle(a, 3);
}

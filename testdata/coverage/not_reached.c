// remedy: -DFIXED
#include <stdlib.h>

#ifdef FIXED
static int enabled = 1;
#else
static int enabled = 0;
#endif

static void require(int condition) {
  if (!condition) exit(1);
}

int main(void) {
  double a[8] = {0};
  if (enabled) { // place: test
#pragma omp target map(a) // kernel: not-reached at=test function=main
    a[0] = 1;
  }
  require(enabled); // place: call
#pragma omp target data map(a) // transfer: not-reached at=call function=main
  {
#pragma omp target // kernel: not-reached at=call function=main
    a[0] = 2;
  }
}

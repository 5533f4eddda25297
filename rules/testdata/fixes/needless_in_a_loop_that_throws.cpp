// no fix
#include <cstdlib>

static void check() {
  if (std::rand() == 0)
    throw 1;
}

float relax(int n, int steps) {
  float *a = static_cast<float *>(std::calloc(n, sizeof *a));
  try {
    for (int step = 0; step < steps; step++) {
#pragma omp target teams loop map(tofrom: a[0:n]) // want: needless-transfer
      for (int i = 0; i < n; i++)
        a[i] += 1;
      check();
    }
  } catch (int) {
  }
  return a[0];
}

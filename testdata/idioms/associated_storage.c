// omp_target_associate_ptr makes each window present with no map clause.
#include <omp.h>

enum { N = 1000, WINDOW = 100 };

int windows(void) {
  int a[N] = {0}, device = omp_get_default_device();
  int *block = omp_target_alloc(WINDOW * sizeof(int), device);
  for (int at = 0; at < N; at += WINDOW) {
    omp_target_associate_ptr(&a[at], block, WINDOW * sizeof(int), 0, device);
#pragma omp target update to(a[at : WINDOW])
#pragma omp target map(tofrom : a[at : WINDOW])
    for (int i = 0; i < WINDOW; i++) a[at + i]++;
#pragma omp target update from(a[at : WINDOW])
    omp_target_disassociate_ptr(&a[at], device);
  }
  omp_target_free(block, device);
  return a[0];
}

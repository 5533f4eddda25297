// The device's copy has a second name, so a stale read of the host's copy goes unseen.
#include <omp.h>

int main(void) {
  double a[8] = {0};
  void *d = omp_target_alloc(sizeof a, 0);
  omp_target_associate_ptr(a, d, sizeof a, 0, 0);
#pragma omp target device(0) // kernel: unsupported at=here storage=a
  a[0] = 1;
  omp_target_disassociate_ptr(a, 0);
  omp_target_free(d, 0);
#pragma omp target device(0) // kernel: checked
  a[0] = 2;
}

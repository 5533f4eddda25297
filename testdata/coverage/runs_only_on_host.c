// remedy: -DFIXED
#include <omp.h>

int main(int argc, char **argv) {
  double a[8] = {0};
#ifdef FIXED
  int offload = 1, device = 0;
#else
  int offload = 0, device = omp_get_initial_device();
#endif
#pragma omp target map(a) if(offload) // kernel: runs-only-on-host at=here
  a[0] = 1;
#pragma omp target data map(a) device(device) // transfer: runs-only-on-host at=here
  {}
  // One path to a device is enough.
#pragma omp target map(a) if(argc > 1) // kernel: checked
  a[0] = 2;
}

#include "mdspan.h"

double through_a_view() {
  double a[16];
  std::mdspan<double> view(a, 4, 4);
  double *p = view.data_handle();
#pragma omp target map(alloc : p[0 : 16]) // want: stale-host-read
  for (int i = 0; i < 16; i++) p[i] = i;
  return view(1, 2);
}

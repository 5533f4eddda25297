// A system header's container is known, and the transfers that its library makes are not counted.
#include "../engine/system/algebra.h"

int main() {
  algebra::Column<double> v(8);
  double *p = v.data();
#pragma omp target map(from : p[0 : 8]) // kernel: checked
  for (int i = 0; i < 8; i++) p[i] = i;
  v.send_to(omp_target_alloc(64, 0));
}

// A member that only ever holds device memory.
#include <omp.h>

struct pool { int n; double *slots; };

void pool_init(struct pool *p, int n) {
  p->n = n;
  p->slots = omp_target_alloc(n * sizeof(double), omp_get_default_device());
}

void pool_clear(struct pool *p) {
  double *slots = p->slots;
  int n = p->n;
#pragma omp target teams distribute parallel for is_device_ptr(slots)
  for (int i = 0; i < n; i++)
    slots[i] = 0;
}

void pool_set_first(struct pool *p, double value) {
  pool_clear(p);
  p->slots[0] = value; // want: wrong-address-space
}

// remedy: -DFIXED
#include <omp.h>

void *pool_get(size_t size);
#ifdef FIXED
void *pool_get(size_t size) { return omp_target_alloc(size, 0); }
#endif

int main(void) {
  double a[8] = {0};
  void *d = pool_get(sizeof a); // place: call
  omp_target_memcpy(d, a, sizeof a, 0, 0, 0, omp_get_initial_device()); // transfer: no-body at=call storage=d function=pool_get
  omp_target_free(d, 0);
}

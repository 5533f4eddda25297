#include <omp.h>
#include <stdlib.h>

static int h[16];

static void shape_arrays_die(int *d, int device) {
  size_t volume[2] = {2, 2}, offsets[2] = {0, 0}, dims[2] = {4, 4};
  // want-next: async-local-escape
  omp_target_memcpy_rect_async(d, h, sizeof *h, 2, volume, offsets, offsets, dims, dims, device, omp_get_initial_device(), 0, NULL);
}

static void shape_arrays_live(int *d, int device) {
  size_t volume[2] = {2, 2}, offsets[2] = {0, 0}, dims[2] = {4, 4};
  omp_target_memcpy_rect_async(d, h, sizeof *h, 2, volume, offsets, offsets, dims, dims, device, omp_get_initial_device(), 0, NULL);
#pragma omp taskwait
}

static int ordered_by_a_depend_object(int *d, int device) {
  omp_depend_t written;
#pragma omp depobj(written) depend(out: h)
  omp_target_memcpy_async(h, d, sizeof h, 0, 0, omp_get_initial_device(), device, 1, &written);
#pragma omp taskwait depend(in: h)
  return h[0];
}

static int host_pointer_for_a_device(int *d, int device) {
  return omp_target_memcpy(h, d, sizeof h, 0, 0, device, device); // want: wrong-address-space
}

int main(void) {
  int device = omp_get_default_device();
  int *d = omp_target_alloc(sizeof h, device);
  omp_target_memcpy(d, h, sizeof h, 0, 0, device, omp_get_initial_device());
  shape_arrays_live(d, device);
  int first = ordered_by_a_depend_object(d, device);
  shape_arrays_die(d, device);
#pragma omp taskwait
  host_pointer_for_a_device(d, device);
  omp_target_free(d, device);
  return first;
}

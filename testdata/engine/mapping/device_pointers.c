// Device addresses on the host, and the routines that make them.
#include <omp.h>
#include <stdlib.h>
#include <string.h>

void library_scale(double *on_device, int n);

double block_round_trip(int n) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *h = calloc(n, sizeof *h), *d = omp_target_alloc(n * sizeof *d, device);
  omp_target_memcpy(d, h, n * sizeof *d, 0, 0, device, host);
#pragma omp target teams distribute parallel for is_device_ptr(d)
  for (int i = 0; i < n; i++) d[i] += 1;
  omp_target_memcpy(h, d, n * sizeof *d, 0, 0, host, device);
  omp_target_free(d, device);
  return h[0];
}

void host_clears_a_block(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
  memset(d, 0, n * sizeof *d); // want: wrong-address-space
  omp_target_free(d, 0);
}

void devices_swapped(int n) {
  int device = omp_get_default_device(), host = omp_get_initial_device();
  double *h = calloc(n, sizeof *h), *d = omp_target_alloc(n * sizeof *d, device);
  omp_target_memcpy(d, h, n * sizeof *d, 0, 0, host, device); // want: wrong-address-space, wrong-address-space
  omp_target_free(d, device);
}

void block_given_to_free(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
  free(d); // want: wrong-address-space
}

void host_pointer_as_device_pointer(int n) {
  double *h = calloc(n, sizeof *h);
#pragma omp target data map(tofrom : h[0 : n])
#pragma omp target is_device_ptr(h) // want: wrong-address-space
  h[0] = 1;
}

double translated_first(int n) {
  double *h = calloc(n, sizeof *h);
#pragma omp target data map(tofrom : h[0 : n]) use_device_ptr(h)
#pragma omp target is_device_ptr(h)
  h[0] = 1;
  return h[0];
}

double host_reads_inside_use_device_ptr(int n) {
  double *h = calloc(n, sizeof *h), first;
#pragma omp target data map(to : h[0 : n]) use_device_ptr(h)
  first = h[0]; // want: wrong-address-space
  return first;
}

void use_device_ptr_of_absent_storage(int n) {
  double *h = calloc(n, sizeof *h);
#pragma omp target data use_device_ptr(h) // want: not-mapped
  library_scale(h, n);
}

void use_device_ptr_of_a_block(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
#pragma omp target data use_device_ptr(d)
#pragma omp target is_device_ptr(d)
  d[0] = 1;
  omp_target_free(d, 0);
}

double device_address(void) {
  double a[8] = {0};
#pragma omp target data map(tofrom : a) use_device_addr(a)
#pragma omp target has_device_addr(a)
  a[0] = 1;
  return a[0];
}

void no_device_address(void) {
  double a[8] = {0};
#pragma omp target has_device_addr(a) // want: wrong-address-space
  a[0] = 1;
}

double mapped_pointer(int n) {
  double *h = calloc(n, sizeof *h);
#pragma omp target enter data map(to : h[0 : n])
  double *d = omp_get_mapped_ptr(h, omp_get_default_device());
#pragma omp target is_device_ptr(d)
  d[0] = 1;
  double wrong = d[0]; // want: wrong-address-space
#pragma omp target exit data map(from : h[0 : n])
  return h[0] + wrong;
}

void maps_only_what_is_absent(int n) {
  double *h = calloc(n, sizeof *h);
  for (int step = 0; step < 100; step++)
    if (!omp_target_is_present(h, omp_get_default_device())) {
#pragma omp target enter data map(to : h[0 : n])
    }
#pragma omp target exit data map(release : h[0 : n])
  free(h);
}

int block_lost_on_an_error(int n, int bad) {
  double *d = omp_target_alloc(n * sizeof *d, 0); // want: device-memory-leak
  if (bad) return 1;
  omp_target_free(d, 0);
  return 0;
}

int failed_allocation_is_no_leak(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0);
  if (!d) return 1;
  omp_target_free(d, 0);
  return 0;
}

void block_replaced_each_pass(int n) {
  double *d = NULL;
  for (int size = 1; size < n; size++) d = omp_target_alloc(size * sizeof *d, 0); // want: device-memory-leak
  omp_target_free(d, 0);
}

double *block_handed_to_the_caller(int n) { return omp_target_alloc(n * sizeof(double), 0); }

void block_stored_for_the_caller(double **out, int n) { *out = omp_target_alloc(n * sizeof(double), 0); }

double block_used_by_two_kernels(int n) {
  double *d = omp_target_alloc(n * sizeof *d, 0), sum = 0;
#pragma omp target teams distribute parallel for is_device_ptr(d)
  for (int i = 0; i < n; i++) d[i] = i;
#pragma omp target teams distribute parallel for is_device_ptr(d) reduction(+ : sum)
  for (int i = 0; i < n; i++) sum += d[i];
  omp_target_free(d, 0);
  return sum;
}

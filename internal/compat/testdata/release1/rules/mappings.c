#include <omp.h>

void *malloc(__SIZE_TYPE__), free(void *);

int uninit_device_read(void) {
  int a[4] = {0}, sum;
#pragma omp target map(alloc : a) map(from : sum) // want: uninit-device-read
  sum = a[0];
  return sum;
}

int stale_device_read(void) {
  int a[4] = {0}, sum;
#pragma omp target data map(to : a)
  {
    a[0] = 1;
#pragma omp target map(from : sum)
    sum = a[0]; // want: stale-device-read
  }
  return sum;
}

int stale_host_read(void) {
  int a[4] = {0};
#pragma omp target map(to : a) // want: stale-host-read
  a[0] = 1;
  return a[0];
}

int lost_host_write(void) {
  int a[4] = {0};
#pragma omp target data map(tofrom : a) // want: lost-host-write
  a[0] = 1;
  return a[0];
}

void section_out_of_bounds(void) {
  int a[4] = {0};
#pragma omp target map(a[0 : 8]) // want: section-out-of-bounds
  a[0] = 1;
}

void access_outside_section(void) {
  int a[8] = {0}, *p = a;
#pragma omp target map(p[0 : 4]) // want: access-outside-section
  p[6] = 1;
}

void unmapped_pointer(void) {
  int a[4], *p = a;
#pragma omp target
  p[0] = 1; // want: unmapped-pointer
}

void section_overlap(void) {
  int a[8] = {0};
#pragma omp target data map(a[0 : 4])
#pragma omp target map(a[0 : 8]) // want: section-overlap
  a[0] = 1;
}

void not_mapped(void) {
  int a[4] = {0};
#pragma omp target map(present, to : a) // want: not-mapped
  {}
}

void wrong_address_space(void) {
  int *p = omp_target_alloc(4, 0);
  *p = 1; // want: wrong-address-space
  omp_target_free(p, 0);
}

void free_while_mapped(void) {
  int *p = malloc(4);
#pragma omp target data map(alloc : p[0 : 1])
  free(p); // want: free-while-mapped
}

void device_memory_leak(void) {
  int *p = omp_target_alloc(4, 0); // want: device-memory-leak
}

void team_private_size(float *x) {
#pragma omp target teams distribute map(tofrom : x[0 : 4096])
  for (int r = 0; r < 1; r++) {
    float tile[4096]; // want: team-private-size
#pragma omp parallel for
    for (int i = 0; i < 4096; i++)
      x[i] = tile[i] = x[i];
  }
}

void ignored_directive(void) {
#pragma target update // want: ignored-directive
}

// want-next: unused-suppression
// omplint: ignore not-mapped -- nothing is wrong here
int unused_suppression;

void missing_exit_data(int n) {
  int *p = malloc(4);
#pragma omp target enter data map(alloc : p[0 : 1]) // want: missing-exit-data
  if (n > 1) {
    return;
  }
#pragma omp target exit data map(release : p[0 : 1])
}

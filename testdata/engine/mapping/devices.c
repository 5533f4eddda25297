// Each device has its own table, and the host has none.
#include <omp.h>
#include <stdlib.h>

double one_slice_each(int slice) {
  int devices = omp_get_num_devices();
  double *a = calloc(devices * slice, sizeof *a);
  for (int d = 0; d < devices; d++) {
#pragma omp target enter data map(to : a[d * slice : slice]) device(d)
  }
  for (int d = 0; d < devices; d++) {
#pragma omp target teams distribute parallel for device(d) map(tofrom : a[d * slice : slice])
    for (int i = d * slice; i < (d + 1) * slice; i++) a[i] += 1;
  }
  for (int d = 0; d < devices; d++) {
#pragma omp target exit data map(from : a[d * slice : slice]) device(d)
  }
  double first = a[0];
  free(a);
  return first;
}

void replicated_and_released(int n) {
  double *a = calloc(n, sizeof *a);
  for (int d = 0; d < omp_get_num_devices(); d++) {
#pragma omp target enter data map(to : a[0 : n]) device(d)
  }
  for (int d = 0; d < omp_get_num_devices(); d++) {
#pragma omp target device(d)
    a[0] += 1;
  }
  for (int d = omp_get_num_devices() - 1; d >= 0; d--) {
#pragma omp target exit data map(release : a[0 : n]) device(d)
  }
  free(a);
}

void released_on_the_first_device_only(int n) {
  double *a = calloc(n, sizeof *a);
  for (int d = 0; d < omp_get_num_devices(); d++) {
#pragma omp target enter data map(to : a[0 : n]) device(d) // want: missing-exit-data
  }
#pragma omp target exit data map(release : a[0 : n]) device(0)
  free(a);
}

void default_device_set_in_the_loop(int n) {
  double *a = calloc(n, sizeof *a);
  for (int d = 0; d < omp_get_num_devices(); d++) {
    omp_set_default_device(d);
#pragma omp target enter data map(to : a[0 : n])
#pragma omp target
    a[0] += 1;
#pragma omp target exit data map(release : a[0 : n]) // want: stale-host-read note
  }
  free(a);
}

void kernel_on_another_device(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n]) device(0)
#pragma omp target device(1)
  a[0] = 1; // want: unmapped-pointer
  free(a);
}

void released_on_another_device(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n]) device(1) // want: missing-exit-data
#pragma omp target exit data map(release : a[0 : n]) device(0)
  free(a);
}

void all_name_the_chosen_device(int n, int device) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n]) device(device)
#pragma omp target device(device)
  a[0] = 1;
#pragma omp target exit data map(release : a[0 : n]) device(device)
  free(a);
}

double host_runs_the_region(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target if (0) map(to : a[0 : n])
  a[0] = 1;
#pragma omp target device(omp_get_initial_device())
  a[1] = 1;
  return a[0] + a[1];
}

void scalars_are_private_on_the_host_too(void) {
  int a[8], length = 9;
#pragma omp target if (0)
  length = 8;
#pragma omp target map(from : a[0 : length]) // want: section-out-of-bounds
  a[0] = 1;
}

void data_is_conditional_and_kernel_is_not(int n, int offload) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n]) if (offload)
#pragma omp target
  a[0] = 1; // want: unmapped-pointer
  free(a);
}

double kernel_is_conditional_and_data_is_not(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(tofrom : a[0 : n]) // want: lost-host-write
#pragma omp target teams distribute parallel for if (target : n > 1000)
  for (int i = 0; i < n; i++) a[i] = i;
  return a[0];
}

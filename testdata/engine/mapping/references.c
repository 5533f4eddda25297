// References that enter data takes and that are, or are not, given back.
#include <stdlib.h>

int work(int step);

int static_table_on_early_return(int failed) {
  static double a[8];
#pragma omp target enter data map(to : a[0 : 8]) // want: missing-exit-data warning
  if (failed) return 1;
#pragma omp target exit data map(release : a[0 : 8])
  return 0;
}

int callers_buffer_on_early_return(double *a, int n) {
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
  if (work(0)) return 1;
#pragma omp target exit data map(from : a[0 : n])
  return 0;
}

void handed_to_the_caller(double *a, int n) {
#pragma omp target enter data map(to : a[0 : n])
}

double *made_for_the_caller(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
  return a;
}

void continue_skips_the_release(int n, int steps) {
  double *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
    if (work(step)) continue;
#pragma omp target exit data map(from : a[0 : n])
  }
  free(a);
}

void break_skips_the_release(int n, int steps) {
  double *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
    if (work(step)) break;
#pragma omp target exit data map(from : a[0 : n])
  }
  free(a);
}

void entered_each_pass_released_once(int n, int steps) {
  double *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
  }
#pragma omp target exit data map(release : a[0 : n])
  free(a);
}

void entered_each_pass_then_deleted(int n, int steps) {
  double *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
#pragma omp target enter data map(to : a[0 : n])
  }
#pragma omp target exit data map(delete : a[0 : n])
  free(a);
}

void callers_buffer_entered_each_pass(double *a, int n, int steps) {
  for (int step = 0; step < steps; step++) {
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
#pragma omp target
    a[0] += 1;
  }
#pragma omp target exit data map(from : a[0 : n])
}

void entered_in_the_first_pass_only(int n, int steps) {
  double *a = calloc(n, sizeof *a);
  for (int step = 0; step < steps; step++) {
    if (step == 0) {
#pragma omp target enter data map(to : a[0 : n])
    }
#pragma omp target
    a[0] += 1;
    if (step == steps - 1) {
#pragma omp target exit data map(from : a[0 : n])
    }
  }
  free(a);
}

int goto_jumps_past_the_release(int n) {
  int status = 1;
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
  if (work(0)) goto done;
  status = 0;
#pragma omp target exit data map(release : a[0 : n])
done:
  free(a);
  return status;
}

int goto_reaches_the_release(int n) {
  int status = 1;
  double *a = calloc(n, sizeof *a);
  if (!a) goto done;
#pragma omp target enter data map(to : a[0 : n])
  if (work(0)) goto unmap;
  status = 0;
unmap:;
#pragma omp target exit data map(release : a[0 : n])
done:
  free(a);
  return status;
}

void flag_remembers_the_map(int n) {
  double *a = calloc(n, sizeof *a);
  int mapped = 0;
  if (work(0) > 3) {
#pragma omp target enter data map(to : a[0 : n])
    mapped = 1;
  }
  work(1);
  if (mapped) {
#pragma omp target exit data map(release : a[0 : n])
  }
  free(a);
}

void one_case_forgets(int n, int mode) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
  switch (mode) {
  case 0: {
#pragma omp target exit data map(from : a[0 : n])
  } break;
  case 1:
    break;
  default: {
#pragma omp target exit data map(release : a[0 : n])
  }
  }
  free(a);
}

void buffer_of_each_pass_is_lost(int n, int steps) {
  for (int step = 0; step < steps; step++) {
    double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n]) // want: missing-exit-data warning
  }
}

void reallocated_while_mapped(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
  a = realloc(a, 2 * n * sizeof *a); // want: free-while-mapped
  free(a);
}

void freed_before_the_release(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target enter data map(to : a[0 : n])
  free(a); // want: free-while-mapped
#pragma omp target exit data map(release : a[0 : n])
}

void freed_inside_its_region(int n) {
  double *a = calloc(n, sizeof *a);
#pragma omp target data map(to : a[0 : n])
  free(a); // want: free-while-mapped
}

void static_table_on_each_call(void) {
  static double a[8];
#pragma omp target enter data map(to : a) // want: missing-exit-data warning
#pragma omp target
  a[0] += 1;
}

void static_table_mapped_once(void) {
  static double a[8];
  static int ready;
  if (!ready) {
#pragma omp target enter data map(to : a)
    ready = 1;
  }
#pragma omp target
  a[0] += 1;
}

static void exchange(double *halo) {
  halo[0] = 1;
#pragma omp target update to(halo[0:8])
}

// The first exchange belongs to a phase that runs on the host.
void exchanged_before_and_while_mapped(void) {
  double halo[8] = {0};
  exchange(halo);
#pragma omp target data map(to: halo)
  exchange(halo);
}

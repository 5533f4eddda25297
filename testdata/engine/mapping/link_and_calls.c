// References that pile up over calls, and sections of link variables, in a whole program.
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 256 };

struct settings {
  int order;
  double weights[8];
} settings;
double planes[4][N], history[N], kept[N], lazily[N], scratch[N];
#pragma omp declare target link(settings, planes, history)

static void window(double *from, int n) {
#pragma omp target map(tofrom : from[0 : n]) // want: link-offset-section
  from[0] = 1;
}

static void link_variables(void) {
#pragma omp target map(to : settings.order)
  ;
#pragma omp target map(to : settings.weights[0 : 8]) // want: link-offset-section
  ;
  for (int p = 0; p < 4; p++) {
#pragma omp target map(tofrom : planes[p][0 : N]) // want: link-offset-section
    planes[p][0] = 1;
  }
  const int first = 0;
#pragma omp target map(tofrom : history[first : 8])
  history[0] = 1;
#pragma omp target data map(tofrom : history)
#pragma omp target map(tofrom : history[8 : 8])
  history[8] = 1;
  window(history + 16, 8);
}

static void step(void) {
#pragma omp target enter data map(alloc : scratch) // want: missing-exit-data warning
#pragma omp target
  scratch[0] = 1;
}

static void guarded_step(void) {
  static int ready;
  if (!ready) {
#pragma omp target enter data map(to : lazily) // want: missing-exit-data note
    ready = 1;
  }
#pragma omp target
  lazily[0] += 1;
}

static void tidy(void) {
#pragma omp target exit data map(delete : kept)
}

static void sparse_blocks(const int *used, int blocks) {
  double *a = calloc(blocks * N, sizeof *a);
  for (int b = 0; b < blocks; b++) {
#pragma omp target enter data map(to : a[b * N : N]) // want: missing-exit-data warning
    if (!used[b]) continue;
#pragma omp target exit data map(from : a[b * N : N])
  }
  free(a);
}

static void only_used_blocks(const int *used, int blocks) {
  double *a = calloc(blocks * N, sizeof *a);
  for (int b = 0; b < blocks; b++) {
#pragma omp target enter data map(to : a[b * N : N]) if (used[b])
  }
  for (int b = 0; b < blocks; b++) {
#pragma omp target exit data map(from : a[b * N : N]) if (used[b])
  }
  free(a);
}

static void next_block_is_prefetched(int blocks) {
  double *a = calloc(blocks * N, sizeof *a);
#pragma omp target enter data map(to : a[0 : N])
  for (int b = 0; b < blocks; b++) {
    if (b + 1 < blocks) {
#pragma omp target enter data map(to : a[(b + 1) * N : N])
    }
    double *block = a + b * N;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) block[i] += 1;
#pragma omp target exit data map(from : a[b * N : N])
  }
  printf("%f\n", a[0]);
  free(a);
}

static void every_device_then_the_default(void) {
  static double table[N];
  for (int d = 0; d < omp_get_num_devices(); d++) {
#pragma omp target enter data map(to : table) device(d) // want: missing-exit-data warning
  }
  for (int d = 0; d < omp_get_num_devices(); d++) {
#pragma omp target exit data map(release : table)
  }
}

static void host_counts_as_a_device(void) {
  static double table[N];
  for (int d = 0; d <= omp_get_num_devices(); d++) {
#pragma omp target enter data map(to : table) device(d) // want: missing-exit-data warning
#pragma omp target device(d)
    table[0] = d;
  }
}

static void one_thread_for_each_device(void) {
  static double table[N];
#pragma omp parallel num_threads(omp_get_num_devices())
  {
    int d = omp_get_thread_num();
#pragma omp target enter data map(to : table) device(d)
#pragma omp target device(d)
    table[0] = d;
#pragma omp target exit data map(release : table) device(d)
  }
}

static void device_by_rank(int rank) {
  static double table[N];
  int d = rank % omp_get_num_devices();
#pragma omp target enter data map(to : table) device(d)
  table[0] = 1;
#pragma omp target device(d)
  table[1] = table[0]; // want: stale-device-read
#pragma omp target exit data map(release : table) device(d)
}

static void default_device_changes_in_between(void) {
  static double table[N];
#pragma omp target enter data map(to : table) // want: missing-exit-data warning
  omp_set_default_device(1);
#pragma omp target exit data map(release : table)
}

int main(int argc, char **argv) {
  int steps = atoi(argv[1]), *used = malloc(steps * sizeof *used);
  for (int i = 0; i < steps; i++) used[i] = rand() % 2;
#pragma omp target enter data map(to : kept)
  link_variables();
  for (int i = 0; i < steps; i++) {
    step();
    guarded_step();
  }
  tidy();
  switch (atoi(argv[2])) {
  case 0: sparse_blocks(used, steps); break;
  case 1: only_used_blocks(used, steps); break;
  case 2: next_block_is_prefetched(steps); break;
  }
  every_device_then_the_default();
  host_counts_as_a_device();
  one_thread_for_each_device();
  device_by_rank(atoi(argv[3]));
  default_device_changes_in_between();
}

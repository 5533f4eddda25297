// Stores that cannot change what any thread reads, and those that can.
#include <omp.h>

void same_value(const int *a, int *flags, int n) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(tofrom: flags[0:3])
  for (int i = 0; i < n; i++) {
    if (a[i] < 0)
      flags[0] = 1;
    flags[1] = omp_get_num_teams();
    flags[2] = n * 2;
  }
}

void own_value(int *last, int n) {
#pragma omp target teams distribute parallel for map(from: last[0:1])
  for (int i = 0; i < n; i++)
    *last = i; // want: kernel-data-race error
}

void flag_that_is_read(const int *a, int *found, int n) {
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(tofrom: found[0:1])
  for (int i = 0; i < n; i++)
    if (!*found && a[i] < 0)
      *found = 1; // want: kernel-data-race error
}

void search_for_the_one(const int *keys, int key, int *place, int n) {
#pragma omp target teams distribute parallel for map(to: keys[0:n]) map(tofrom: place[0:1])
  for (int i = 0; i < n; i++)
    if (keys[i] == key)
      *place = i;
}

void same_scratch(float *a, float x, int n) {
  float twice;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    twice = 2 * x;
    a[i] *= twice;
  }
}

// What the other thread has stored decides where this one writes.
void offset_set_by_another(float *a) {
#pragma omp target teams num_teams(1) thread_limit(8) map(tofrom: a[0:64])
  {
    int stride = 0;
#pragma omp parallel
    {
      if (omp_get_thread_num() == 7)
        stride = 4;
#pragma omp barrier
      a[omp_get_thread_num() * stride] += 1;
    }
  }
}

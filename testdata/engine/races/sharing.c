// Who shares a scalar or a pointer, by where it is declared and by the clauses that name it.
#include <omp.h>

void scratch_on_one_directive(float *a, int n) {
  float t;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    t = a[i]; // want: kernel-data-race warning
    a[i] = t * t;
  }
}

void scratch_under_separate_teams(float *a, int n) {
  float t;
#pragma omp target map(tofrom: a[0:n])
#pragma omp teams distribute
  for (int i = 0; i < n; i++) {
    t = a[i]; // want: kernel-data-race error
    a[i] = t * t;
  }
}

void scratch_of_the_team(float *a, int rows) {
#pragma omp target teams distribute map(tofrom: a[0:rows * 8])
  for (int r = 0; r < rows; r++) {
    float t;
#pragma omp parallel for
    for (int i = 0; i < 8; i++) {
      t = a[r * 8 + i]; // want: kernel-data-race error
      a[r * 8 + i] = t * t;
    }
  }
}

void private_to_teams_only(float *a, int rows) {
  float t;
#pragma omp target teams distribute private(t) map(tofrom: a[0:rows * 8])
  for (int r = 0; r < rows; r++) {
    t = r;
    a[r * 8] = t;
#pragma omp parallel for
    for (int i = 1; i < 8; i++) {
      t = a[r * 8 + i]; // want: kernel-data-race error
      a[r * 8 + i] = t * t;
    }
  }
}

void scratch_array(float *a, int n) {
  float w[2] = {0};
#pragma omp target teams distribute parallel for map(tofrom: a[0:n])
  for (int i = 0; i < n; i++) {
    w[0] = a[i]; // want: kernel-data-race error
    a[i] = w[0] * w[0];
  }
}

void collapse_covers_two_of_three(float *a, int n) {
  int i, j, k;
#pragma omp target teams distribute parallel for collapse(2) map(tofrom: a[0:n * n * n])
  for (i = 0; i < n; i++)
    for (j = 0; j < n; j++)
      for (k = 0; k < n; k++) // want: kernel-data-race warning
        a[(i * n + j) * n + k] += 1;
}

void each_has_its_own(float *a, int n) {
  int i, j, last = 0, step = 0;
  float t, u = 1;
#pragma omp target teams distribute parallel for private(t) firstprivate(u) lastprivate(last) map(tofrom: a[0:n * 4])
  for (i = 0; i < n; i++) {
    t = a[i * 4];
    u += t;
    last = i;
#pragma omp simd linear(step) firstprivate(t)
    for (j = 0; j < 4; j++)
      a[i * 4 + j] = t + u + step++;
  }
}

void private_by_default(float *a, int n) {
  float t;
#pragma omp target map(tofrom: a[0:n])
#pragma omp parallel for default(private) shared(a, n)
  for (int i = 0; i < n; i++) {
    t = a[i];
    a[i] = t * t;
  }
}

void one_of_each(int *count, int n) {
  const int teams = 1;
  int threads = 1;
#pragma omp target teams distribute parallel for num_teams(teams) num_threads(threads) map(tofrom: count[0:1])
  for (int i = 0; i < n; i++)
    *count += i;
#pragma omp target parallel for if(parallel: 0) map(tofrom: count[0:1])
  for (int i = 0; i < n; i++)
    *count += i;
#pragma omp target teams distribute parallel for map(tofrom: count[0:1])
  for (int i = 0; i < 1; i++)
    *count += i;
#pragma omp target map(tofrom: count[0:1])
  for (int i = 0; i < n; i++)
    *count += i;
}

static void add_up(int *count, int teams) {
#pragma omp target teams num_teams(teams) map(tofrom: count[0:1])
  *count += 1;
}

void always_one_team(int *count) { add_up(count, 1); }

#pragma omp declare target
static long calls;
static int per_team;
#pragma omp groupprivate(per_team)
static float counted(float x) {
  calls++; // want: kernel-data-race error
  return x + 1;
}
static float with_own_local(float x) {
  float t = x;
  float *p = &t;
  *p += 1;
  return t;
}
static void add_to(float *sum, float x) { *sum += x; } // want: kernel-data-race error
#pragma omp end declare target

void in_callees(float *a, int n) {
  float sum = 0;
#pragma omp target teams distribute parallel for map(tofrom: a[0:n], sum)
  for (int i = 0; i < n; i++)
    add_to(&sum, with_own_local(counted(a[i])));
#pragma omp target teams
  per_team += omp_get_team_num();
}

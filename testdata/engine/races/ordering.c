// What orders the threads of a team, and what it does not do for the teams.
#include <omp.h>

void barrier_between_load_and_use(float *a, int teams) {
#pragma omp target teams num_teams(teams) thread_limit(64) map(tofrom: a[0:teams * 64])
  {
    float tile[64], other[64];
#pragma omp parallel
    {
      int t = omp_get_thread_num(), i = omp_get_team_num() * 64 + t;
      tile[t] = a[i];
#pragma omp barrier
      other[t] = tile[63 - t]; // want: kernel-data-race error
      a[i] = other[t ^ 1];
    }
  }
}

void partial_tile(float *a, int n) {
#pragma omp target teams num_teams(1) thread_limit(64) map(tofrom: a[0:n])
  {
    float tile[64];
#pragma omp parallel
    {
      int t = omp_get_thread_num(), filled = n < 64 ? n : 64;
      if (t < filled)
        tile[t] = a[t]; // want: kernel-data-race error
      if (t < filled)
        a[t] = tile[0];
    }
  }
}

void tree_with_no_barrier_in_it(float *sums, int teams) {
#pragma omp target teams num_teams(teams) thread_limit(256) map(from: sums[0:teams])
  {
    float part[256];
#pragma omp parallel
    {
      int t = omp_get_thread_num();
      part[t] = t;
#pragma omp barrier
      for (int half = 128; half > 0; half /= 2)
        if (t < half)
          part[t] += part[t + half]; // want: kernel-data-race error
#pragma omp barrier
      if (t == 0)
        sums[omp_get_team_num()] = part[0];
    }
  }
}

void tile_overwritten_in_the_next_pass(float *a, int n) {
#pragma omp target parallel num_threads(16) map(tofrom: a[0:n * 16 + 32])
  {
    int t = omp_get_thread_num();
    for (int k = 2; k < n; k++) {
      a[t] = a[k * 16 + t]; // want: kernel-data-race error
#pragma omp barrier
      a[16 + t] += a[0];
    }
  }
}

void barrier_across_teams(float *a) {
#pragma omp target teams num_teams(8) map(tofrom: a[0:17])
#pragma omp parallel num_threads(1)
  {
    int team = omp_get_team_num();
    a[team] = team; // want: kernel-data-race error
#pragma omp barrier
    a[9 + team] = a[team + 1];
  }
}

void masked_has_no_barrier(float *a, int n) {
#pragma omp target teams distribute map(tofrom: a[0:n * n])
  for (int i = 0; i < n; i++) {
    float scale;
#pragma omp parallel
    {
#pragma omp masked
      scale = i; // want: kernel-data-race error
#pragma omp for
      for (int j = 0; j < n; j++)
        a[i * n + j] *= scale;
    }
  }
}

void one_thread_of_each_team(int *count) {
#pragma omp target teams map(tofrom: count[0:1])
#pragma omp parallel
#pragma omp single
  ++*count; // want: kernel-data-race error
}

void sections(int *a) {
#pragma omp target parallel sections map(tofrom: a[0:3])
  {
    a[0] = 1; // want: kernel-data-race error
#pragma omp section
    a[1] = a[0];
#pragma omp section
    a[2] += 1;
  }
}

void like_loops(float *a, float *b, int n) {
#pragma omp target parallel map(tofrom: a[0:n], b[0:n])
  {
#pragma omp for nowait
    for (int i = 0; i < n; i++)
      a[i] += 1; // want: kernel-data-race warning
#pragma omp for
    for (int i = 0; i < n; i++)
      b[i] = a[i];
#pragma omp for schedule(dynamic) nowait
    for (int i = 0; i < n; i++)
      b[i] += 1; // want: kernel-data-race error
#pragma omp for schedule(dynamic)
    for (int i = 0; i < n; i++)
      a[i] = b[i];
#pragma omp for order(reproducible: concurrent) nowait
    for (int i = 0; i < n; i++)
      a[i] += 1;
#pragma omp for order(reproducible: concurrent)
    for (int i = 0; i < n; i++)
      b[i] = a[i];
  }
}

void slot_of_whoever_gets_the_iteration(float *part, const float *a, int n) {
#pragma omp target parallel num_threads(8) map(tofrom: part[0:9]) map(to: a[0:n])
  {
    int t = omp_get_thread_num();
#pragma omp for
    for (int i = 0; i < n; i++) {
      part[t] += a[i];
      if (t == 0)
        part[8] += 1;
    }
  }
}

void locks(int *count, int n) {
#pragma omp target map(tofrom: count[0:2])
  {
    omp_lock_t lock;
    omp_init_lock(&lock);
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      omp_set_lock(&lock);
      count[0]++;
      omp_unset_lock(&lock);
    }
#pragma omp parallel for
    for (int i = 0; i < n; i++) {
      omp_set_lock(&lock);
      omp_unset_lock(&lock);
      count[1]++; // want: kernel-data-race error
    }
  }
}

void atomics(int *count, int n) {
#pragma omp target teams distribute parallel for map(tofrom: count[0:1])
  for (int i = 0; i < n; i++)
#pragma omp atomic
    count[0] += i;
#pragma omp target teams distribute parallel for map(tofrom: count[0:1])
  for (int i = 0; i < n; i++)
#pragma omp atomic memscope(cgroup)
    count[0] += i; // want: kernel-data-race error
}

void last_team_finishes(int *done, float *total, int teams) {
#pragma omp target teams num_teams(teams) map(tofrom: done[0:1], total[0:1])
  {
    int isLast;
#pragma omp parallel
    {
      if (omp_get_thread_num() == 0) {
        int ticket;
#pragma omp atomic capture
        ticket = done[0]++;
        isLast = ticket == teams - 1;
      }
#pragma omp barrier
      if (isLast && omp_get_thread_num() == 0) {
        done[0] = 0;
        total[0] += 1;
      }
    }
  }
}

void in_order(float *a, int n) {
#pragma omp target parallel for ordered map(tofrom: a[0:n])
  for (int i = 1; i < n; i++)
#pragma omp ordered
    a[i] += a[i - 1];
}

void wait_for_the_others(void);
#pragma omp declare target(wait_for_the_others)

void barrier_out_of_sight(float *a) {
#pragma omp target parallel num_threads(4) map(tofrom: a[0:9])
  {
    int t = omp_get_thread_num();
    a[t] = t;
    wait_for_the_others();
    a[5 + t] = a[t + 1];
  }
}

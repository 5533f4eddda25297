// Subscripts that come from the numbers of teams and threads.
#include <omp.h>
#include <stdlib.h>

void guarded_index(int n) {
  float *a = calloc(2 * n, sizeof *a), *b = calloc(n, sizeof *b);
#pragma omp target teams num_teams((2 * n + 255) / 256) thread_limit(256) map(tofrom: a[0:n], b[0:n]) // want: access-outside-section warning
#pragma omp parallel
  {
    int i = omp_get_team_num() * omp_get_num_threads() + omp_get_thread_num();
    if (i < 2 * n) a[i] = 1;
    if (i < n) b[i] = 1;
  }
}

void strides_over_the_grid(int n) {
  float *a = calloc(n + 1, sizeof *a), *b = calloc(n, sizeof *b);
#pragma omp target teams map(tofrom: a[0:n], b[0:n]) // want: access-outside-section error
#pragma omp parallel
  for (int i = omp_get_team_num() * omp_get_num_threads() + omp_get_thread_num(); i < n; i += omp_get_num_teams() * omp_get_num_threads())
    b[i] = a[i + 1];
}

void one_element_for_each_team(int teams) {
  float *sums = calloc(teams, sizeof *sums), *half = calloc(2 * teams, sizeof *half);
#pragma omp target teams num_teams(teams) map(from: sums[0:teams], half[0:teams]) // want: access-outside-section warning
#pragma omp parallel num_threads(64)
  if (omp_get_thread_num() == 0) sums[omp_get_team_num()] = half[2 * omp_get_team_num()] = 1;
}

void tiles(int width, int height) {
  char *grey = calloc(width * height, 1), *rgba = calloc(width * height, 4);
  int across = (width + 15) / 16, down = (height + 7) / 8;
#pragma omp target teams num_teams(across * down) thread_limit(128) map(to: grey[0:width * height]) \
    map(from: rgba[0:width * height]) // want: access-outside-section warning
#pragma omp parallel
  {
    int x = omp_get_team_num() % across * 16 + omp_get_thread_num() % 16;
    int y = omp_get_team_num() / across * 8 + omp_get_thread_num() / 16;
    if (x < width && y < height) rgba[4 * (y * width + x)] = grey[y * width + x];
  }
}

void first_of_each_warp(void) {
  float a[64] = {0};
#pragma omp target teams num_teams(1) thread_limit(64) map(tofrom: a)
#pragma omp parallel
  a[omp_get_thread_num() - omp_get_thread_num() % 32] = 1;
}

void every_other_element(int n) {
  float *a = calloc(2 * n, sizeof *a);
#pragma omp target teams thread_limit(64) map(tofrom: a[0:2 * n])
#pragma omp parallel
  {
    int i = 2 * (omp_get_team_num() * 64 + omp_get_thread_num());
    if (i < 2 * n) a[i + 1] = a[i];
  }
}

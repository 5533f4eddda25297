void clear(double *values, int n);
void half_a_tile(void);

void shared_by_a_callee(void) {
#pragma omp target teams
  {
    double tile[1024]; // want: team-private-size warning
    clear(tile, 1024);
  }
}

void two_calls_count_once(void) {
#pragma omp target teams
  {
    half_a_tile();
    half_a_tile();
  }
}

void summed_with_a_callee(void) {
#pragma omp target teams
  {
    double tile[513]; // want: team-private-size warning
    clear(tile, 513);
    half_a_tile();
  }
}

void callee_runs_in_one_thread(void) {
#pragma omp target teams distribute parallel for
  for (int r = 0; r < 8; r++) {
    double own[1024];
    clear(own, 1024);
  }
}

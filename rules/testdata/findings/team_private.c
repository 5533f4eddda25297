typedef enum { omp_pteam_mem_alloc = 7 } omp_allocator_handle_t;
enum { N = 1024 };

void just_below(double *x) {
#pragma omp target teams distribute
  for (int r = 0; r < 8; r++) {
    double tile[N - 1], scale = r;
#pragma omp parallel for
    for (int i = 0; i < N - 1; i++)
      tile[i] = x[r] * scale;
  }
}

void summed(void) {
#pragma omp target teams
  {
    float small[N - 1];
    float large[N + 1]; // want: team-private-size warning
#pragma omp parallel
    small[0] = large[0] = 1;
  }
}

void past_shared_memory(void) {
#pragma omp target
#pragma omp teams
  {
    double tile[6][N]; // want: team-private-size error
    double *row = tile[1];
#pragma omp parallel
    row[0] = 1;
  }
}

void not_shared(void) {
#pragma omp target teams
  {
    double own[N], each[N], first;
    own[0] = 1;
    first = own[0];
#pragma omp parallel private(each)
    each[0] = first;
  }
}

void one_per_thread(void) {
  double scratch[N];
#pragma omp target teams distribute parallel for private(scratch)
  for (int r = 0; r < 8; r++) {
    double own[N];
    own[0] = scratch[0] = r;
  }
}

void privatised(void) {
  double scratch[N];
#pragma omp target teams distribute private(scratch) // want: team-private-size warning
  for (int r = 0; r < 8; r++)
    scratch[0] = r;
}

void placed(void) {
#pragma omp target teams
  {
    double tile[N]; // want: team-private-size warning
#pragma omp allocate(tile) allocator(omp_pteam_mem_alloc)
    tile[0] = 1;
  }
}

void placed_by_clause(void) {
  double tile[N];
#pragma omp target teams loop private(tile) allocate(omp_pteam_mem_alloc: tile) // want: team-private-size warning
  for (int r = 0; r < 8; r++)
    tile[0] = r;
}

void on_the_host(void) {
#pragma omp teams
  {
    double tile[N];
#pragma omp parallel
    tile[0] = 1;
  }
}

void sized_at_run_time(int n) {
#pragma omp target teams
  {
    double tile[n];
#pragma omp parallel
    tile[0] = 1;
  }
}

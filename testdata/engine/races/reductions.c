// Each level of parallel work needs its own reduction.

double on_no_level(const double *a, int n) {
  double most = 0;
#pragma omp target teams distribute parallel for map(to: a[0:n]) map(tofrom: most)
  for (int i = 0; i < n; i++)
    if (a[i] > most)
      most = a[i]; // want: kernel-data-race error
  return most;
}

int inside_the_circle(int n) {
  int hits = 0;
#pragma omp target teams distribute parallel for map(tofrom: hits)
  for (int i = 0; i < n; i++) {
    double x = (double)i / n;
    if (x * x < 0.5)
      hits++; // want: kernel-data-race error
  }
  return hits;
}

int rows_with_few_negatives(const double *a, int n) {
  int rows = 0;
#pragma omp target teams distribute parallel for map(to: a[0:n * n]) map(tofrom: rows)
  for (int i = 0; i < n; i++) {
    int negatives = 0;
    for (int j = 0; j < n; j++)
      if (a[i * n + j] < 0)
        negatives++;
    if (negatives < 3)
      rows++; // want: kernel-data-race error
  }
  return rows;
}

double on_teams_only(const double *a, int n) {
  double sum = 0;
#pragma omp target teams distribute reduction(+: sum) map(to: a[0:n * n])
  for (int i = 0; i < n; i++)
#pragma omp parallel for
    for (int j = 0; j < n; j++)
      sum += a[i * n + j]; // want: kernel-data-race error
  return sum;
}

double on_threads_only(const double *a, int n) {
  double sum = 0;
#pragma omp target teams map(to: a[0:n]) map(tofrom: sum)
#pragma omp distribute parallel for reduction(+: sum) // want: kernel-data-race error
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

double not_on_the_lanes(const double *a, int n) {
  double sum = 0;
#pragma omp target teams distribute parallel for reduction(+: sum) map(to: a[0:n * n])
  for (int i = 0; i < n; i++)
#pragma omp simd
    for (int j = 0; j < n; j++)
      sum += a[i * n + j]; // want: kernel-data-race warning
  return sum;
}

double on_each_level(const double *a, int n) {
  double sum = 0;
#pragma omp target teams reduction(+: sum) map(to: a[0:n * n])
#pragma omp distribute
  for (int i = 0; i < n; i++)
#pragma omp parallel
#pragma omp for reduction(+: sum)
    for (int j = 0; j < n; j++)
      sum += a[i * n + j];
  return sum;
}

void of_a_section(int *bins, int n) {
#pragma omp target teams distribute parallel for reduction(+: bins[0:2])
  for (int i = 0; i < n; i++)
    bins[i % 2]++;
}

// The host's missing the sum and the race on it are one fault.
double neither_mapped_nor_reduced(const double *a, int n) {
  double sum = 0;
#pragma omp target teams distribute parallel for map(to: a[0:n]) // want: stale-host-read
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

// A helper that writes an array on the device and then on the host keeps the copies alike.
enum { N = 64 };

static void copy_on_both_sides(const double *from, double *to) {
#pragma omp target teams distribute parallel for map(to: from[0:N])
  for (int i = 0; i < N; i++) to[i] = from[i];
  for (int i = 0; i < N; i++) to[i] = from[i];
}

double fetched_afterwards(const double *from) {
  double a[N];
#pragma omp target data map(from: a)
  copy_on_both_sides(from, a);
  return a[1];
}

double read_by_a_kernel(const double *from) {
  double a[N], sum = 0;
#pragma omp target data map(alloc: a)
  {
    copy_on_both_sides(from, a);
#pragma omp target teams distribute parallel for reduction(+: sum)
    for (int i = 0; i < N; i++) sum += a[i];
  }
  return sum;
}

static void set_an_edge_on_the_host(double *a) {
#pragma omp target teams distribute parallel for
  for (int i = 0; i < N; i++) a[i] = i;
  a[0] = -1;
}

double only_a_part(void) {
  double a[N];
#pragma omp target data map(from: a) // want: lost-host-write
  set_an_edge_on_the_host(a);
  return a[0];
}

double all_in_one_function(void) {
  double a[N];
#pragma omp target data map(from: a) // want: lost-host-write
  {
#pragma omp target teams distribute parallel for
    for (int i = 0; i < N; i++) a[i] = i;
    for (int i = 0; i < N; i++) a[i] = -i;
  }
  return a[1];
}

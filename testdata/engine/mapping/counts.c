// Reference counts, and the modifiers that override them.
enum { N = 64 };

int inner_to_copies_nothing(void) {
  int a[N] = {0}, first;
#pragma omp target data map(to : a)
  {
    a[0] = 1;
#pragma omp target map(to : a) map(from : first) // want: stale-device-read error
    first = a[0];
  }
  return first;
}

int always_to_copies(void) {
  int a[N] = {0}, first;
#pragma omp target data map(to : a)
  {
    a[0] = 1;
#pragma omp target map(always, to : a) map(from : first)
    first = a[0];
  }
  return first;
}

int from_at_count_two(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target enter data map(to : a)
#pragma omp target
  a[0] = 1;
#pragma omp target exit data map(from : a) // want: stale-host-read error
  int first = a[0];
#pragma omp target exit data map(release : a)
  return first;
}

int always_from_at_count_two(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target map(always, from : a)
  a[0] = 1;
  int first = a[0];
#pragma omp target exit data map(release : a)
  return first;
}

int delete_empties_the_count(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target enter data map(to : a)
#pragma omp target exit data map(delete : a)
#pragma omp target
  a[0] = 1;
  return a[0];
}

int delete_inside_a_region(void) {
  int a[N] = {0};
#pragma omp target data map(tofrom : a)
  {
#pragma omp target
    a[0] = 1;
#pragma omp target exit data map(delete : a) // want: stale-host-read
  }
  return a[0];
}

int two_names_copy_both_ways(void) {
  int a[N] = {0}, *in = a, *out = a;
#pragma omp target map(from : out[0 : N]) map(to : in[0 : N])
  for (int i = 0; i < N; i++) out[i] = in[i] + 1;
  return a[0];
}

void present_after_release(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target map(present, alloc : a)
  a[0] = 1;
#pragma omp target exit data map(release : a)
#pragma omp target map(present, alloc : a) // want: not-mapped error
  a[0] = 2;
}

int map_types_omitted(void) {
  int a[N] = {0};
#pragma omp target enter data map(a)
#pragma omp target
  a[0] += 1;
#pragma omp target exit data map(a)
  return a[0];
}

int second_exit_finds_nothing(void) {
  int a[N] = {0};
#pragma omp target enter data map(to : a)
#pragma omp target exit data map(release : a)
#pragma omp target exit data map(release : a)
#pragma omp target exit data map(from : a) // want: not-mapped
  return a[0];
}

int grows_what_is_present(void) {
  int a[N] = {0};
#pragma omp target data map(to : a[0 : N / 2])
#pragma omp target map(tofrom : a[0 : N]) // want: section-overlap
  a[0] = 1;
  return 0;
}

int part_of_what_is_present(void) {
  int a[N] = {0};
#pragma omp target data map(tofrom : a[0 : N])
#pragma omp target map(tofrom : a[8 : 8])
  a[8] = 1;
  return a[8];
}

// Tests of an enumeration are compared by the values that have a name.
enum output { QUIET, SUMMARY, FULL };
enum parts { ENERGY = 1, FORCES = 2, STRESS = 4 };

double same_for_each_name(enum output output) {
  double a[8] = {0}, seen = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
#pragma omp target update from(a) if(output == SUMMARY || output == FULL)
    if (output != QUIET)
      seen = a[0]; // want: stale-host-read note
  }
  return seen;
}

double one_name_left_out(enum output output) {
  double a[8] = {0}, seen = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
#pragma omp target update from(a) if(output == SUMMARY)
    if (output != QUIET)
      seen = a[0]; // want: stale-host-read warning
  }
  return seen;
}

double flags_are_combined(enum parts parts) {
  double a[8] = {0}, seen = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
#pragma omp target update from(a) if(parts == FORCES)
    if (parts & FORCES)
      seen = a[0]; // want: stale-host-read warning
  }
  return seen;
}

// "ok &= f()" clears ok on the path on which f fails.
bool ready();
int finish();

static int fetch(double *a) {
  if (!ready()) return 0;
#pragma omp target update from(a[0:8])
  return finish();
}

double read_if_fetched(bool ok) {
  double a[8] = {0}, first = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
    ok &= fetch(a);
    if (ok) first = a[0];
  }
  return first;
}

double read_if_not_fetched(bool ok) {
  double a[8] = {0}, first = 0;
#pragma omp target data map(to: a)
  {
#pragma omp target
    a[0] = 1;
    ok &= fetch(a);
    if (!ok) first = a[0]; // want: stale-host-read
  }
  return first;
}

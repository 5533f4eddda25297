// A conformance test asserts that a write did not come back. Nothing tells that from the fault, so
// it is reported, once for all its reads.
int write_stays_on_device(void) {
  int a[8] = {0};
#pragma omp target map(to : a) // want: stale-host-read
  for (int i = 0; i < 8; i++) a[i] = 1;
  return a[0] == 0 && a[3] == 0 && a[7] == 0;
}

int so_does_one_under_defaultmap(void) {
  int a[8] = {0};
#pragma omp target defaultmap(to) // want: stale-host-read
  {
    a[0] = 1;
    a[3] = 1;
  }
  return a[0] == 0 && a[3] == 0;
}

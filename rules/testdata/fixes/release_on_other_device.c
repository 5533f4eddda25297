// unsafe: map(release: x) device(1)
void omp_set_default_device(int);
static int x[2];
int main(void) {
  omp_set_default_device(0);
#pragma omp target enter data map(to: x) device(1) // want: missing-exit-data warning
#pragma omp target exit data map(release: x)
}

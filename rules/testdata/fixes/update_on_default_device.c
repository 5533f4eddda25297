// unsafe: update to(x) device(1)
void omp_set_default_device(int);
int main(void) {
  int x[2] = {1, 2};
  omp_set_default_device(0);
#pragma omp target data map(alloc: x) device(1)
  {
#pragma omp target update to(x) // want: not-mapped
  }
}

int main(void) {
  double *a = (double *)0x10000;
#pragma omp target is_device_ptr(a) // kernel: unknown-pointer at=use storage=a
  a[0] = 1; // place: use
}

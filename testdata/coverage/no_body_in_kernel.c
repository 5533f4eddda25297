// remedy: -DFIXED
#pragma omp declare target
void smooth(double *a);
#ifdef FIXED
void smooth(double *a) { a[0] = a[1]; }
#endif
#pragma omp end declare target

int main(void) {
  double a[8] = {0};
#pragma omp target map(a) // kernel: no-body at=call function=smooth
  smooth(a); // place: call
}

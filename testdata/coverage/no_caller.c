// remedy: -DFIXED
void scale(double *a, int n) { // place: scale
#pragma omp target data map(a[0:n]) // transfer: no-caller at=scale storage=a function=scale
#pragma omp target // kernel: no-caller at=scale storage=a function=scale
  for (int i = 0; i < n; i++) a[i] *= 2;
}

// Its own storage is known whoever calls it.
double local(void) {
  double a[8] = {0};
#pragma omp target map(a) // kernel: checked
  a[0] = 1;
  return a[0];
}

#ifdef FIXED
int main(void) {
  double a[8] = {0};
  scale(a, 8);
}
#endif

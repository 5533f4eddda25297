int main(int argc, char **argv) {
  double a[8] = {0}, b[8] = {0}, *table[] = {a, b};
  double *known = table[1];
#pragma omp target map(known[0:8]) // kernel: checked
  known[0] = 1;
  double *p = table[argc % 2]; // place: load
#pragma omp target map(p[0:8]) // kernel: unknown-element at=load storage=table
  p[0] = 1;
}

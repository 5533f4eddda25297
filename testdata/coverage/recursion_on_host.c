// remedy: recursion_on_host.toml
static void rotate(double **rows, int times) {
  double *first = rows[0];
  rows[0] = rows[1];
  rows[1] = first;
  if (times > 1) rotate(rows, times - 1); // place: call
}

int main(void) {
  double a[8] = {0}, b[8] = {0}, *rows[] = {a, b};
  rotate(rows, 4);
#pragma omp target map(a) // kernel: recursion at=call storage=a function=rotate
  a[0] = 1;
}

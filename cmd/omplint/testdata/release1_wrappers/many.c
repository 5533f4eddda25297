int main(void) {
  int a[1] = {1}, b[1] = {1}, c[1] = {1}, d[1] = {1}, e[1] = {1}, f[1] = {1}, sum;
#pragma omp target map(alloc: a, b, c, d, e) map(to: f) map(from: sum)
  sum = a[0] + b[0] + c[0] + d[0] + e[0] + f[0];
  return sum;
}

// The struct goes through more copies than are kept.
struct state {
  double *unset[4];
};

int main(void) {
  struct state a = {0}, b, c, d, e, f, g, h, i, j, k;
  b = a, c = b, d = c, e = d, f = e, g = f, h = g, i = h, j = i, k = j; // place: copies
  double *p = k.unset[2];
#pragma omp target map(p[0:8]) // kernel: value-limit at=copies
  p[0] = 1;
}

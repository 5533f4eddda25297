int main(void) {
  double a[8] = {0}, factor = 2;
  /* é😀 */ #pragma opm target map(tofrom: a[0:8])
  for (int i = 0; i < 8; i++)
    a[i] *= factor;
  return a[0] > 0;
}

// want: unmapped-pointer
// A link variable that only a callee names gets no implicit map.
int a[64], b[64];
#pragma omp declare target link(a, b)

void bump(void) {
  for (int i = 0; i < 64; i++) {
    a[i] += 1;
    b[i] += 2;
  }
}

int main(void) {
#ifdef FIXED
#pragma omp target map(tofrom: a, b)
#else
#pragma omp target map(tofrom: a)
#endif
  bump();
  return a[3] + b[3] != 3;
}

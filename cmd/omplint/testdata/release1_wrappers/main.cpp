#include "twin.h"
static double first() {
  double s = 0;
  Twin a; a.resize(64);
  double *p = a.p;
  for (int i = 0; i < 64; i++) p[i] = i;
#pragma omp target teams distribute parallel for reduction(+: s)
  for (int i = 0; i < 64; i++) s += p[i];
  return s;
}
static double second() {
  Twin b; b.resize(32);
  double *r = b.p, s = 0;
  for (int i = 0; i < 32; i++) r[i] = i;
  // b.push();
#pragma omp target teams distribute parallel for reduction(+: s)
  for (int i = 0; i < 32; i++) s += r[i];
  return s;
}
int main() { return first() + second() != 2512; }

// A struct of which a kernel uses one member, or more.
#include <stdio.h>

struct run {
  double dt, gain;
  double history[20000];
};

int main(void) {
  static struct run one = {1}, two = {1, 2};
  double sum = 0;
#pragma omp target map(to: one) map(tofrom: sum) // want: needless-transfer note
  sum += one.dt;
#pragma omp target map(to: two) map(tofrom: sum)
  sum += two.dt + two.history[5];
  // No clause may name these two members.
  static struct { unsigned mode : 4; double history[20000]; } packed;
  static union { int mode; double history[20000]; } either;
#pragma omp target map(to: packed, either) map(tofrom: sum)
  sum += packed.mode + either.mode;
  printf("%f\n", sum);
}

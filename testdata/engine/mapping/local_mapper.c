// This mapper is not followed, so nothing is claimed of what the struct points to.
#include <stdlib.h>

int main(void) {
  struct list {
    double *items;
    int count;
  };
#pragma omp declare mapper(struct list l) map(l, l.items[0 : l.count])
  struct list l = {calloc(8, sizeof(double)), 8};
  double *loose = calloc(8, sizeof *loose);
#pragma omp target map(tofrom : l)
  {
    l.items[0] = 1;
    loose[0] = 1; // want: unmapped-pointer
  }
  return l.items[0];
}

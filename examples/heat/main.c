// Heat spreads along a rod. The program is wrong on purpose: on a GPU it prints the temperature
// that it started with. It compiles without a warning, and is right where it falls back to the CPU.
// With -DFIXED it is right everywhere.
#include <stdio.h>
#include <stdlib.h>

#include "rod.h"

int main(void) {
  int n = 101;
  double *heat = calloc(n, sizeof *heat);
  double *next = malloc(n * sizeof *next);
  heat[n / 2] = 100;

  rod_upload(heat, next, n);
  for (int step = 0; step < 50; step++)
    rod_step(heat, next, n);
#ifdef FIXED
  rod_download(heat, n);
#endif
  rod_release(heat, next, n);

  printf("the middle is at %.2f degrees\n", heat[n / 2]);
  free(next);
  free(heat);
  return 0;
}

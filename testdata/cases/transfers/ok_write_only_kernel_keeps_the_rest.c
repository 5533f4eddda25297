// want: none
// The kernel never reads the labels, but it writes only some, so the others must go out in order to come back intact. So needless-transfer is silent.
// run: prints -6000; with from in place of tofrom, 8000.
#include <stdio.h>
#include <stdlib.h>

static void mark_above(const int *height, int *label, int n, int level) {
#pragma omp target teams distribute parallel for map(to : height[0 : n]) map(tofrom : label[0 : n])
  for (int i = 0; i < n; i++)
    if (height[i] > level)
      label[i] = level;
}

int main(void) {
  int n = 4000;
  int *height = malloc(n * sizeof *height), *label = malloc(n * sizeof *label);
  long sum = 0;
  for (int i = 0; i < n; i++) {
    height[i] = i % 10;
    label[i] = -7;
  }
  mark_above(height, label, n, 4);
  for (int i = 0; i < n; i++)
    sum += label[i];
  printf("%ld\n", sum);
  free(height);
  free(label);
  return sum != -3 * n / 2;
}

#include <stdio.h>

int main(void) {
  int in[4] = {1, 2, 3, 4}, out[4] = {0};
#pragma omp target map(to : in) map(from : out)
  for (int i = 0; i < 4; i++) out[i] = 2 * in[i];
  printf("%d\n", out[3]);
}

#include "faults.h"

int lowered(void) {
  STALE_X;
  return x[0]; // want: stale-host-read warning
}

void noted(void) {
  int x[1] = {0};
#pragma omp target data map(to : x[0 : 2]) // want: section-out-of-bounds note
  {}
}

int table[64];
#pragma omp declare target link(table)

int main(void) {
  static int switched_off[4];
#pragma omp target enter data map(to : switched_off)
  int head;
#pragma omp target map(to : table[16 : 8]) map(from : head) // want: link-offset-section error
  head = table[16];
  noted();
  return head + lowered();
}

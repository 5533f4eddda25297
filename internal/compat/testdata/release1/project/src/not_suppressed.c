#include "faults.h"

int no_reason(void) {
  STALE_X;
  // want-next: unused-suppression note
  // omplint: ignore stale-host-read
  return x[0]; // want: stale-host-read
}

int another_rule(void) {
  STALE_X;
  // want-next: unused-suppression note
  // omplint: ignore not-mapped -- the wrong rule
  return x[0]; // want: stale-host-read
}

int another_line(void) {
  STALE_X;
  // want-next: unused-suppression note
  int y = 0; // omplint: ignore stale-host-read -- the wrong line
  return x[y]; // want: stale-host-read
}

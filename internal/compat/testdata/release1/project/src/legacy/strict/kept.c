#include "faults.h"

int overridden_twice(void) {
  STALE_X;
  return x[0]; // want: stale-host-read error
}

#if !defined LEGACY || defined ADDED
#error the flags are wrong
#endif
#include "faults.h"

int overridden(void) {
#pragma target update
  STALE_X;
  return x[0]; // want: stale-host-read note
}

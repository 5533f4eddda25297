#include "faults.h"

void radio_send(int channel, int *p), inspect(int *p, int n);

void described_in_the_configuration(int channel) {
  int word = 1;
  radio_send(channel, &word); // want: async-local-escape error
}

void described_in_a_file(void) {
  STALE_X;
  inspect(x, 1); // want: stale-host-read warning
}

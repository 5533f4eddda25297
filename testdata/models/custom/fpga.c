#include <stddef.h>
typedef struct fpga_channel *fpga_channel;
enum { FPGA_BLOCK = 1 };
int fpga_open_channel(fpga_channel *out);
int fpga_send(fpga_channel channel, const void *data, size_t size, int flags);
int fpga_receive(fpga_channel channel, void *data, size_t size, int flags);
void fpga_drain(fpga_channel channel);
int fpga_is_idle(fpga_channel channel);

void send_and_leave(fpga_channel c) {
  int word = 1;
  fpga_send(c, &word, sizeof word, 0); // want: async-local-escape error
}

void send_blocking(fpga_channel c) {
  int word = 1;
  fpga_send(c, &word, sizeof word, FPGA_BLOCK);
}

int drain_the_wrong_channel(void) {
  fpga_channel in, out;
  fpga_open_channel(&in);
  fpga_open_channel(&out);
  int word;
  fpga_receive(in, &word, sizeof word, 0);
  fpga_drain(out);
  int copy = word; // want: async-host-access error
  fpga_drain(in);
  return copy;
}

int poll_until_idle(fpga_channel c) {
  int word;
  if (fpga_receive(c, &word, sizeof word, 0) < 0)
    return -1;
  while (!fpga_is_idle(c)) {
  }
  return word;
}

// A call that is still under way when it returns is a transfer, and the wait for it is none.
// remedy: -DFIXED
#include "../models/cuda/cuda.h"

extern double elsewhere[8]; // place: declaration
#ifdef FIXED
double elsewhere[8];
#endif

int main(void) {
  double a[8] = {0};
  void *d;
  cudaMalloc(&d, sizeof a);
  cudaMemcpyAsync(d, a, sizeof a, HostToDevice, 0); // transfer: checked
  cudaMemcpyAsync(d, elsewhere, sizeof a, HostToDevice, 0); // transfer: no-definition at=declaration storage=elsewhere
  cudaStreamSynchronize(0);
  cudaFree(d);
}

// The models are those under "A wrapper" in docs/models.md.
#include "../cuda/cuda.h"
namespace gpu { void upload(void *to, const void *from, size_t bytes, cudaStream_t stream); }
void post_halo(const double *buffer, int n, long *ticket);
void finish_halo(long ticket);
double *pool_get(size_t size);
void pool_put(double *p);
void smooth(const double *in, double *out, int n);

void upload_and_leave(int *device, cudaStream_t s) {
  int value = 1;
  gpu::upload(device, &value, sizeof value, s); // want: async-local-escape warning
}

void upload_and_wait(int *device, cudaStream_t s) {
  int value = 1;
  gpu::upload(device, &value, sizeof value, s);
  cudaStreamSynchronize(s);
}

void put_back_early(int n) {
  long ticket;
  double *halo = pool_get(n * sizeof *halo);
  post_halo(halo, n, &ticket);
  pool_put(halo); // want: async-use-after-free error
  finish_halo(ticket);
}

void smooth_into_posted(const double *field) {
  long ticket;
  double halo[8] = {};
  post_halo(halo, 8, &ticket);
  smooth(field, halo, 8); // want: async-host-access error
  finish_halo(ticket);
}

void smooth_from_posted(double *field) {
  long ticket;
  double *halo = pool_get(8 * sizeof *halo);
  post_halo(halo, 8, &ticket);
  smooth(halo, field, 8);
  finish_halo(ticket);
  pool_put(halo);
}

// A collective is work in its stream.
// tolerates: device-memory-leak uninit-device-read
#include "../cuda/cuda.h"
#ifdef REAL_CUDA
#include <nccl.h>
#else
typedef struct ncclComm *ncclComm_t;
typedef struct { char internal[128]; } ncclUniqueId;
enum { ncclSum, ncclFloat = 7, ncclDouble };
int ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int), ncclCommUserRank(ncclComm_t, int *), ncclCommDestroy(ncclComm_t);
int ncclGroupStart(void), ncclGroupEnd(void);
int ncclAllReduce(const void *, void *, size_t, int, int, ncclComm_t, cudaStream_t);
int ncclReduce(const void *, void *, size_t, int, int, int, ncclComm_t, cudaStream_t);
int ncclBroadcast(const void *, void *, size_t, int, int, ncclComm_t, cudaStream_t);
int ncclAllGather(const void *, void *, size_t, int, ncclComm_t, cudaStream_t);
int ncclSend(const void *, size_t, int, int, ncclComm_t, cudaStream_t), ncclRecv(void *, size_t, int, int, ncclComm_t, cudaStream_t);
#endif

static cudaStream_t own(void) { return stream(cudaStreamNonBlocking); }

static ncclComm_t as_rank(int rank, ncclUniqueId *id) {
  ncclComm_t comm;
  ncclCommInitRank(&comm, 4, *id, rank);
  return comm;
}

void download_in_another_stream(ncclComm_t comm, float *h) {
  float *d = on_gpu(32);
  ncclAllReduce(d, d, 8, ncclFloat, ncclSum, comm, own());
  cudaMemcpyAsync(h, d, 32, DeviceToHost, own()); // want: missing-depend error
}

void download_in_the_same_stream(ncclComm_t comm, float *h) {
  float *d = on_gpu(32);
  cudaStream_t s = own();
  ncclAllReduce(d, d, 8, ncclFloat, ncclSum, comm, s);
  cudaMemcpyAsync(h, d, 32, DeviceToHost, s);
}

void the_type_gives_the_size(ncclComm_t comm) {
  double *m = managed(64);
  ncclRecv(m, 4, ncclDouble, 0, comm, own());
  m[4] = 0;
  m[3] = 0; // want: async-host-access error
}

void a_buffer_of_the_hosts(ncclComm_t comm, cudaStream_t s) {
  float h[8] = {0};
  ncclSend(h, 8, ncclFloat, 1, comm, s); // want: wrong-address-space
}

float only_the_root_gets_a_result(ncclComm_t comm, const float *d) {
  float *m = managed(32);
  int rank;
  ncclCommUserRank(comm, &rank);
  if (rank != 0) {
    ncclReduce(d, m, 8, ncclFloat, ncclSum, 0, comm, own());
    return m[0];
  }
  ncclReduce(d, m, 8, ncclFloat, ncclSum, 0, comm, own());
  return m[0]; // want: async-host-access error
}

float a_root_only_reads_what_it_broadcasts_in_place(ncclUniqueId *id) {
  float *m = managed(32);
  ncclComm_t comm = as_rank(1, id);
  cudaStream_t s = own();
  ncclBroadcast(m, m, 8, ncclFloat, 1, comm, s);
  float first = m[0];
  ncclBroadcast(m, m, 8, ncclFloat, 0, comm, s);
  return first + m[1]; // want: async-host-access error
}

float a_gather_in_place_fills_the_other_parts(ncclUniqueId *id) {
  float *m = managed(4 * 32);
  ncclAllGather(m + 8, m, 8, ncclFloat, as_rank(1, id), own());
  float mine = m[9];
  return mine + m[31]; // want: async-host-access error
}

float a_wait_inside_a_group_is_too_early(ncclComm_t comm) {
  float *m = managed(32);
  cudaStream_t s = own();
  ncclGroupStart();
  ncclRecv(m, 8, ncclFloat, 0, comm, s);
  cudaStreamSynchronize(s);
  ncclGroupEnd();
  return m[0]; // want: async-host-access error
}

float a_wait_after_a_group(ncclComm_t comm, int peers) {
  float *out = managed(32), *in = managed(32 * peers);
  cudaStream_t s = own();
  ncclGroupStart();
  for (int i = 0; i < peers; i++) {
    ncclSend(out, 8, ncclFloat, i, comm, s);
    ncclRecv(in + 8 * i, 8, ncclFloat, i, comm, s);
  }
  ncclGroupEnd();
  cudaStreamSynchronize(s);
  return out[0] = in[0];
}

float a_group_holds_all_its_streams(ncclComm_t comm) {
  float *out = managed(32), *in = managed(32);
  cudaStream_t a = own(), b = own();
  ncclGroupStart();
  ncclSend(out, 8, ncclFloat, 1, comm, a);
  ncclRecv(in, 8, ncclFloat, 1, comm, b);
  ncclGroupEnd();
  cudaStreamSynchronize(a);
  return out[0] = in[0];
}

float the_end_of_a_communicator_may_wait(ncclComm_t comm) {
  float *m = managed(32);
  ncclRecv(m, 8, ncclFloat, 0, comm, own());
  ncclCommDestroy(comm);
  return m[0];
}

void copied_back_by_openmp(ncclComm_t comm, float *x) {
#pragma omp target data map(x[:8]) use_device_ptr(x) // want: missing-depend warning
  ncclAllReduce(x, x, 8, ncclFloat, ncclSum, comm, 0);
}

float managed_memory_in_a_callers_stream(ncclComm_t comm, cudaStream_t s) {
  float *m = managed(32);
  ncclAllReduce(m, m, 8, ncclFloat, ncclSum, comm, s);
  return m[7]; // want: async-host-access error
}

void a_group_in_a_capture_runs_with_its_graph(ncclComm_t comm) {
  float *m = managed(32);
  cudaStream_t s = own();
  cudaGraph_t graph;
  cudaGraphExec_t runnable;
  cudaStreamBeginCapture(s, 0);
  ncclGroupStart();
  ncclRecv(m, 8, ncclFloat, 0, comm, s);
  ncclGroupEnd();
  cudaStreamEndCapture(s, &graph);
  m[0] = 0;
  cudaGraphInstantiate(&runnable, graph, 0);
  cudaGraphLaunch(runnable, s);
  m[1] = 0; // want: async-host-access error
}

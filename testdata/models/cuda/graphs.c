// A graph records an address and uses it again at each launch; a host function uses its data later.
#include "cuda.h"
#include <stdlib.h>

void launched_after_the_source_is_freed(int *d, cudaStream_t s) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaGraphNode_t node;
  int *h = calloc(1, sizeof *h);
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemcpyNode1D(&node, graph, 0, 0, d, h, sizeof *h, HostToDevice);
  cudaGraphInstantiate(&exec, graph, 0);
  free(h); // want: async-use-after-free error
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
}

void captured_local(int *d, cudaStream_t s) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(s, 0);
  {
    int step = 1;
    cudaMemcpyAsync(d, &step, sizeof step, HostToDevice, s); // want: async-local-escape error
  }
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, s);
  cudaStreamSynchronize(s);
}

void refilled_between_launches(int *d, cudaStream_t s, int wait) {
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  int step;
  cudaStreamBeginCapture(s, 0);
  cudaMemcpyAsync(d, &step, sizeof step, HostToDevice, s);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  for (int i = 0; i < 10; i++) {
    step = i;
    cudaGraphLaunch(exec, s);
    cudaStreamSynchronize(s);
  }
  cudaGraphLaunch(exec, s);
  step = 0; // want: async-host-access error
  cudaStreamSynchronize(s);
}

static int total;
static void add(void *data) { total += *(int *)data; }
static void release(void *data) { free(data); }
void out_of_sight(void *data);

void callback_data_dies(cudaStream_t s) {
  int amount = 1;
  cudaLaunchHostFunc(s, add, &amount); // want: async-local-escape error
}

void data_of_an_unseen_callback_dies(cudaStream_t s) {
  int amount = 1;
  cudaLaunchHostFunc(s, out_of_sight, &amount); // want: async-local-escape error
}

void callback_data_outlives_it(cudaStream_t s) {
  int amount = 1;
  cudaLaunchHostFunc(s, add, &amount);
  cudaStreamSynchronize(s);
}

void buffer_handed_to_a_callback(int *d, cudaStream_t s) {
  int *h = calloc(1, sizeof *h);
  cudaMemcpyAsync(d, h, sizeof *h, HostToDevice, s);
  cudaLaunchHostFunc(s, release, h);
}

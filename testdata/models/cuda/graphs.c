// A graph records an address and uses it again at each launch; a host function uses its data later.
// tolerates: device-memory-leak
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

static void run(cudaGraph_t graph, cudaStream_t s) {
  cudaGraphExec_t exec;
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, s);
}

void a_stream_that_joins_a_capture_only_records(int *d) {
  int *h = pinned(sizeof *h);
  cudaStream_t trunk = stream(0), branch = stream(0);
  cudaEvent_t fork = event(), join = event();
  cudaGraph_t graph;
  cudaStreamBeginCapture(trunk, 0);
  cudaEventRecord(fork, trunk);
  cudaStreamWaitEvent(branch, fork, 0);
  cudaMemcpyAsync(d, h, sizeof *h, HostToDevice, branch);
  cudaEventRecord(join, branch);
  cudaStreamWaitEvent(trunk, join, 0);
  cudaStreamEndCapture(trunk, &graph);
  *h = 1;
  run(graph, trunk);
  *h = 2; // want: async-host-access error
}

void captured_into_a_graph_that_exists(int *d) {
  int *h = pinned(sizeof *h);
  cudaStream_t s = stream(0);
  cudaGraph_t graph;
  cudaGraphCreate(&graph, 0);
  cudaStreamBeginCaptureToGraph(s, graph, 0, 0, 0, 0);
  cudaMemcpyAsync(d, h, sizeof *h, HostToDevice, s);
  cudaStreamEndCapture(s, &graph);
  *h = 1;
  run(graph, s);
  *h = 2; // want: async-host-access error
}

int fill_in_a_child_graph(cudaStream_t s) {
  int *m = managed(16);
  struct cudaMemsetParams fill = {.dst = m, .elementSize = 4, .width = 3, .height = 1};
  cudaGraph_t child, parent;
  cudaGraphNode_t node;
  cudaGraphCreate(&child, 0);
  cudaGraphCreate(&parent, 0);
  cudaGraphAddMemsetNode(&node, child, 0, 0, &fill);
  cudaGraphAddChildGraphNode(&node, parent, 0, 0, child);
  m[2] = 1;
  run(parent, s);
  m[3] = 1;
  return m[2]; // want: async-host-access error
}

void a_graph_allocates_its_block_in_each_launch(int *h, cudaStream_t s) {
  struct cudaMemAllocNodeParams request = {.bytesize = 16};
  cudaGraph_t graph;
  cudaGraphNode_t first, second;
  cudaGraphCreate(&graph, 0);
  cudaGraphAddMemAllocNode(&first, graph, 0, 0, &request);
  cudaGraphAddMemcpyNode1D(&second, graph, &first, 1, h, request.dptr, 16, DeviceToHost);
  run(graph, s);
  cudaFreeAsync(request.dptr, s);
  run(graph, s);
}

void so_does_a_captured_one(int *h) {
  cudaStream_t s = stream(0);
  cudaGraph_t graph;
  void *d;
  cudaStreamBeginCapture(s, 0);
  cudaMallocAsync(&d, 16, s);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaStreamEndCapture(s, &graph);
  run(graph, s);
  cudaFreeAsync(d, s);
  run(graph, s);
}

void but_not_a_block_from_before_the_capture(int *h) {
  cudaStream_t s = stream(0);
  cudaGraph_t graph;
  void *d;
  cudaMallocAsync(&d, 16, s);
  cudaStreamBeginCapture(s, 0);
  cudaMemcpyAsync(h, d, 16, DeviceToHost, s);
  cudaStreamEndCapture(s, &graph);
  cudaFreeAsync(d, s); // want: async-use-after-free error
  run(graph, s);
}

#include "gpu.h"
#ifdef REAL_HIP
#include <hip/hip_ext.h>
#endif

struct Span { int *first; int count; };
__global__ void fill_past(Span span, long last) {
  if (threadIdx.x <= last)
    span.first[threadIdx.x] = 1; // want: access-outside-section
}
__global__ void fill_all(Span span, long last) {
  if (threadIdx.x <= last)
    span.first[threadIdx.x] = 1;
}

template <class Kernel> void launch(Kernel kernel, Span span, int last) {
#if defined(REAL_HIP)
  hipExtLaunchKernelGGL(kernel, dim3(1), dim3(128), 0, 0, nullptr, nullptr, 0, span, last);
#elif defined(__HIP__)
  hipLaunchKernelGGL(kernel, dim3(1), dim3(128), 0, 0, span, last);
#else
  cudaLaunchConfig_t config = {};
  config.gridDim = dim3(1);
  config.blockDim = dim3(128);
  cudaLaunchKernelEx(&config, kernel, span, last);
#endif
}

void last_is_past_the_end() {
  int *out = blank<int>(64);
  launch(fill_past, {out, 64}, 64);
  finish(out, 64);
}

void ok_last_is_the_last() {
  int *out = blank<int>(64);
  launch(fill_all, {out, 64}, 63);
  finish(out, 64);
}

#ifdef __HIP__
#define GPU(name) hip##name
#else
#define GPU(name) cuda##name
#endif

__global__ void number_past(int *out) { out[threadIdx.x] = 1; } // want: access-outside-section
__global__ void number(int *out) { out[threadIdx.x] = 1; }
__global__ void twice(int *out) { out[threadIdx.x] *= 2; }

void run_as_a_node(void (*kernel)(int *), int *out) {
  void *arguments[] = {&out};
  GPU(KernelNodeParams) parameters = {};
  parameters.func = (void *)kernel;
  parameters.gridDim = dim3(1);
  parameters.blockDim = dim3(64);
  parameters.kernelParams = arguments;
  GPU(Graph_t) graph;
  GPU(GraphNode_t) node;
  GPU(GraphExec_t) runnable;
  GPU(GraphCreate)(&graph, 0);
  GPU(GraphAddKernelNode)(&node, graph, nullptr, 0, &parameters);
  GPU(GraphInstantiateWithFlags)(&runnable, graph, 0);
  GPU(GraphLaunch)(runnable, 0);
}

void node_overruns() {
  int *out = blank<int>(32);
  run_as_a_node(number_past, out);
  finish(out, 32);
}

void ok_node_writes_the_block() {
  int *out = blank<int>(64);
  run_as_a_node(number, out);
  twice<<<1, 64>>>(out);
  finish(out, 64);
}

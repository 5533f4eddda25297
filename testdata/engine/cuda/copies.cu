// Copies that were forgotten, and the correct code that looks like it.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

constexpr int N = 256;
constexpr size_t BYTES = N * sizeof(float);

struct Block {
  float *p;
  Block() { cudaMalloc(&p, BYTES); }
  ~Block() { cudaFree(p); }
};

__global__ void twice(float *to, const float *from) { to[threadIdx.x] = 2 * from[threadIdx.x]; }
__global__ void add_one(float *x) { x[threadIdx.x] += 1; }
__global__ void ramp(float *x) { x[threadIdx.x] = threadIdx.x; }

static void fill(float *x, int seed) {
  for (int i = 0; i < N; i++)
    x[i] = seed + i;
}

static float sum(const float *x) {
  float total = 0;
  for (int i = 0; i < N; i++)
    total += x[i]; // want: stale-host-read warning, stale-host-read warning, stale-host-read warning, stale-host-read warning
  return total;
}

void no_upload(float *out) {
  Block in;
  twice<<<1, N>>>(out, in.p); // want: uninit-device-read error
}

void half_an_upload(float *out, const float *h) {
  Block in;
  cudaMemcpy(in.p, h, BYTES / 2, cudaMemcpyHostToDevice);
  twice<<<1, N / 2>>>(out, in.p);
  add_one<<<1, N>>>(in.p); // want: uninit-device-read error
}

void an_upload_in_chunks(float *out, const float *h, int chunks) {
  float *d;
  cudaMalloc(&d, chunks * BYTES);
  for (int k = 0; k < chunks; k++)
    cudaMemcpy(d + k * N, h + k * N, BYTES, cudaMemcpyHostToDevice);
  for (int k = 0; k < chunks; k++)
    twice<<<1, N>>>(out, d + k * N);
  cudaFree(d);
}

void a_download_of_nothing(float *out) {
  Block a, b;
  float unused[N];
  cudaMemcpy(out, a.p, BYTES, cudaMemcpyDeviceToHost);    // want: uninit-device-read error
  cudaMemcpy(unused, b.p, BYTES, cudaMemcpyDeviceToHost); // want: uninit-device-read note
}

void a_download_may_take_unwritten_padding(float *out) {
  Block d;
  ramp<<<1, N - 8>>>(d.p);
  cudaMemcpy(out, d.p, BYTES, cudaMemcpyDeviceToHost);
}

float no_download_of_an_update() {
  Block d;
  float updated[N];
  fill(updated, 0);
  cudaMemcpy(d.p, updated, BYTES, cudaMemcpyHostToDevice);
  add_one<<<1, N>>>(d.p);
  return sum(updated);
}

float no_download_of_an_output() {
  Block a, b;
  std::vector<float> output(N);
  ramp<<<1, N>>>(a.p);
  twice<<<1, N>>>(b.p, a.p);
  return sum(output.data());
}

float half_a_download() {
  Block d;
  float halved[N];
  cudaMemset(d.p, 0, BYTES);
  twice<<<1, N>>>(d.p, d.p);
  cudaMemcpy(halved, d.p, BYTES / 2, cudaMemcpyDeviceToHost);
  return sum(halved);
}

__global__ void halve(float *x) { x[threadIdx.x] /= 2; }

float no_second_download() {
  Block d;
  float second[N];
  ramp<<<1, N>>>(d.p);
  cudaMemcpy(second, d.p, BYTES, cudaMemcpyDeviceToHost);
  halve<<<1, N>>>(d.p);
  return sum(second);
}

float the_result_goes_elsewhere() {
  Block d;
  float input[N], result[N];
  fill(input, 0);
  cudaMemcpy(d.p, input, BYTES, cudaMemcpyHostToDevice);
  add_one<<<1, N>>>(d.p);
  cudaMemcpy(result, d.p, BYTES, cudaMemcpyDeviceToHost);
  return result[1] - input[1];
}

float the_result_feeds_another_kernel() {
  Block d, e;
  float input[N], result[N];
  fill(input, 0);
  cudaMemcpy(d.p, input, BYTES, cudaMemcpyHostToDevice);
  add_one<<<1, N>>>(d.p);
  twice<<<1, N>>>(e.p, d.p);
  cudaMemcpy(result, e.p, BYTES, cudaMemcpyDeviceToHost);
  return result[1] - input[1];
}

float the_result_stays_for_the_caller(float **kept) {
  float input[N];
  fill(input, 0);
  cudaMalloc(kept, BYTES);
  cudaMemcpy(*kept, input, BYTES, cudaMemcpyHostToDevice);
  add_one<<<1, N>>>(*kept);
  return input[1];
}

void no_second_upload(float *out) {
  Block d;
  float h[N];
  fill(h, 0);
  cudaMemcpy(d.p, h, BYTES, cudaMemcpyHostToDevice);
  fill(h, 1);
  twice<<<1, N>>>(out, d.p); // want: stale-device-read warning
}

void the_next_batch_is_made_meanwhile(float *out, int batches) {
  Block d;
  float h[N];
  fill(h, 0);
  for (int batch = 0; batch < batches; batch++) {
    cudaMemcpy(d.p, h, BYTES, cudaMemcpyHostToDevice);
    fill(h, batch + 1);
    twice<<<1, N>>>(out, d.p);
  }
}

float the_host_works_on_its_own_copy(float *out) {
  Block d;
  float h[N];
  fill(h, 0);
  cudaMemcpy(d.p, h, BYTES, cudaMemcpyHostToDevice);
  fill(h, 1);
  twice<<<1, N>>>(out, d.p);
  return h[3];
}

float the_host_clears_the_way_for_a_download() {
  Block d;
  float h[N];
  fill(h, 0);
  cudaMemcpy(d.p, h, BYTES, cudaMemcpyHostToDevice);
  memset(h, 0, BYTES);
  add_one<<<1, N>>>(d.p);
  cudaMemcpy(h, d.p, BYTES, cudaMemcpyDeviceToHost);
  return h[3];
}

void a_graph_writes_at_each_launch(float *out, cudaStream_t s) {
  Block d;
  cudaGraph_t graph;
  cudaGraphExec_t exec;
  cudaStreamBeginCapture(s, cudaStreamCaptureModeGlobal);
  ramp<<<1, N, 0, s>>>(d.p);
  cudaStreamEndCapture(s, &graph);
  cudaGraphInstantiate(&exec, graph, 0);
  cudaGraphLaunch(exec, s);
  cudaMemcpy(out, d.p, BYTES, cudaMemcpyDeviceToHost);
}

__global__ void only_on_new_devices(float *x) {
#if __CUDA_ARCH__ >= 700
  x[threadIdx.x] = 1;
#endif
}

__global__ void elsewhere(float *x);

void writes_that_are_not_in_sight(float *out) {
  Block a, b;
  only_on_new_devices<<<1, N>>>(a.p);
  elsewhere<<<1, N>>>(b.p);
  twice<<<1, N>>>(out, a.p);
  twice<<<1, N>>>(out, b.p);
}

// Blocks that are used after they are freed, or never freed.
#include <stdio.h>
#include <stdlib.h>

__global__ void clear(float *x) { x[threadIdx.x] = 0; }
__global__ void ignore(float *) {}

void uses_after_a_free() {
  float *a, *b, *c, *managed;
  cudaMalloc(&a, 128), cudaMalloc(&b, 128), cudaMalloc(&c, 128), cudaMallocManaged(&managed, 128);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
  cudaFree(managed);
  ignore<<<1, 32>>>(a);
  clear<<<1, 32>>>(a);   // want: device-use-after-free error
  cudaMemset(b, 0, 128); // want: device-use-after-free error
  cudaFree(c);           // want: device-use-after-free error
  managed[0] = 1;        // want: device-use-after-free error
}

void a_pointer_that_is_reset(bool early) {
  float *d;
  cudaMalloc(&d, 128);
  if (early) {
    cudaFree(d);
    d = NULL;
  }
  cudaFree(d);
}

void a_free_in_a_loop(int steps) {
  float *d;
  cudaMalloc(&d, 128);
  for (int step = 0; step < steps; step++) {
    clear<<<1, 32>>>(d); // want: device-use-after-free error
    cudaFree(d);
  }
}

void a_block_for_each_pass(int steps) {
  for (int step = 0; step < steps; step++) {
    float *d;
    cudaMalloc(&d, 128);
    clear<<<1, 32>>>(d);
    cudaFree(d);
  }
}

void a_table_of_blocks(int n) {
  float **rows = (float **)malloc(n * sizeof *rows);
  for (int i = 0; i < n; i++)
    cudaMalloc(&rows[i], 128);
  for (int i = 0; i < n; i++)
    clear<<<1, 32>>>(rows[i]);
  for (int i = 0; i < n; i++)
    cudaFree(rows[i]);
  free(rows);
}

struct Owner {
  float *block;
  explicit Owner(size_t n) { cudaMalloc(&block, n); }
  ~Owner() { cudaFree(block); }
};

void an_owner_frees_once() {
  Owner one(128);
  clear<<<1, 32>>>(one.block);
}

void a_copy_of_it_frees_again() {
  Owner one(128);
  Owner other = one;
} // want: device-use-after-free error

#define CHECK(call) \
  if ((call) != cudaSuccess) \
  return false

bool giving_up_after_a_failure_is_no_leak(const float *h) {
  float *a, *b;
  CHECK(cudaMalloc(&a, 128));
  CHECK(cudaMalloc(&b, 128));
  CHECK(cudaMemcpy(a, h, 128, cudaMemcpyHostToDevice));
  clear<<<1, 32>>>(b);
  CHECK(cudaGetLastError());
  cudaFree(a), cudaFree(b);
  return true;
}

void an_early_return_is_one(int n) {
  float *d;
  cudaMalloc(&d, 128); // want: device-memory-leak warning
  if (n == 0)
    return;
  cudaFree(d);
}

template <class T> T *allocate(size_t n) {
  T *block;
  cudaMalloc(&block, n * sizeof(T));
  return block;
}

float *a_leak_stands_at_the_wrappers_call() {
  float *freed = allocate<float>(32);
  float *lost = allocate<float>(32); // want: device-memory-leak warning
  clear<<<1, 32>>>(lost);
  cudaFree(freed);
  return allocate<float>(32);
}

void keep(float *);

void code_out_of_sight_may_free_it() {
  float *d;
  cudaMalloc(&d, 128);
  keep(d);
}

void so_does_a_reset() {
  float *d;
  cudaMalloc(&d, 128);
  cudaDeviceReset();
}

void pinned_memory_is_freed_once_too() {
  float *h;
  cudaMallocHost(&h, 128);
  cudaFreeHost(h);
  cudaFreeHost(h); // want: device-use-after-free error
}

struct Model { float *values, *inputs; };

static void allocates_on_first_use(Model *m) {
  if (m->values == NULL) {
    cudaMalloc(&m->values, 128);
    cudaMalloc(&m->inputs, 128);
  }
  clear<<<1, 32>>>(m->values);
}

void many_possible_first_uses(int steps, int checks, int check_every, int samples) {
  Model m = {NULL, NULL};
  for (int step = 0; step <= steps; step++) {
    bool last = step == steps;
    if (step % check_every == 0 || last)
      for (int i = 0; i < checks; i++) allocates_on_first_use(&m);
    if (step > 0 && step % samples == 0 || last)
      for (int i = 1; i < samples; i++) allocates_on_first_use(&m);
    if (last) break;
    allocates_on_first_use(&m);
  }
  cudaFree(m.values);
  cudaFree(m.inputs);
}

void a_table_of_one_or_three(bool colour) {
  float *planes[3], **end = planes + (colour ? 3 : 1);
  for (float **plane = planes; plane != end; plane++) cudaMalloc(plane, 128);
  for (float **plane = planes; plane != end; plane++) cudaFree(*plane);
}

void first_use_by_a_lost_pointer(int k) {
  float *slots[2];
  cudaMalloc(&slots[0], 128);
  cudaMalloc(&slots[1], 128);
  Model m = {slots[k], NULL};
  cudaMalloc(&m.inputs, 128);
  allocates_on_first_use(&m);
  cudaFree(m.values);
  cudaFree(slots[1 - k]);
  cudaFree(m.inputs);
}

void gives_up_without_input(const float *given) {
  float *d;
  cudaMalloc(&d, 128); // want: device-memory-leak warning
  if (!given) return;
  cudaFree(d);
}

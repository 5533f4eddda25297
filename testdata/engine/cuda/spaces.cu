// Pointers that lead to the wrong side.
#include <stdlib.h>
#include <vector>

__global__ void clear(float *x) { x[threadIdx.x] = 0; }

void a_host_pointer_in_a_kernel() {
  std::vector<float> h(32);
  clear<<<1, 32>>>(h.data()); // want: wrong-address-space error
  cudaDeviceSynchronize();
}

void a_kernel_reaches_pinned_and_managed_memory(bool registers) {
  float *pinned, *managed, *h = (float *)malloc(128);
  cudaMallocHost(&pinned, 128);
  cudaMallocManaged(&managed, 128);
  clear<<<1, 32>>>(pinned);
  clear<<<1, 32>>>(managed);
  if (registers)
    cudaHostRegister(h, 128, 0);
  if (registers)
    clear<<<1, 32>>>(h);
  cudaFree(managed);
}

struct Mesh {
  int n;
  float *x;
};

__global__ void by_value(Mesh m) { m.x[threadIdx.x] = m.n; }
__global__ void by_pointer(const Mesh *m) { m->x[threadIdx.x] = 0; }

void pointers_inside_structs() {
  float h[32];
  Mesh on_host = {32, h}, shadow = on_host, *d_mesh;
  cudaMalloc(&shadow.x, sizeof h);
  cudaMalloc(&d_mesh, sizeof(Mesh));
  by_value<<<1, 32>>>(shadow);
  shadow.n = 0; // the launch has its own copy
  cudaMemcpy(d_mesh, &shadow, sizeof(Mesh), cudaMemcpyHostToDevice);
  by_pointer<<<1, 32>>>(d_mesh);
  cudaMemcpy(d_mesh, &on_host, sizeof(Mesh), cudaMemcpyHostToDevice);
  by_pointer<<<1, 32>>>(d_mesh); // want: wrong-address-space error
  cudaFree(d_mesh), cudaFree(shadow.x);
}

void arguments_in_a_table() {
  float h[32], *d, *p = h;
  cudaMalloc(&d, sizeof h);
  void *right[] = {&d}, *wrong[] = {&p};
  cudaLaunchKernel((void *)clear, dim3(1), dim3(32), right, 0, 0);
  cudaLaunchKernel((void *)clear, dim3(1), dim3(32), wrong, 0, 0); // want: wrong-address-space error
  cudaMemcpy(h, d, sizeof h, cudaMemcpyDeviceToHost);
  cudaFree(d);
}

static const float weights[2] = {1, 2};
__constant__ float scale = 2;
__device__ int counter;

__global__ void own_storage(float *x) {
  __shared__ float tile[32];
  float local[2] = {weights[0], scale}, *scratch = (float *)malloc(8);
  tile[threadIdx.x] = scratch[0] = local[threadIdx.x % 2];
  x[threadIdx.x] = tile[31 - threadIdx.x];
  counter = 1;
}

int the_host_has_only_a_shadow(float *x) {
  float before = scale;
  own_storage<<<1, 32>>>(x);
  cudaDeviceSynchronize();
  return before + counter; // want: wrong-address-space
}

float a_device_pointer_on_the_host() {
  float *d;
  cudaMalloc(&d, 4);
  float first = d[0]; // want: wrong-address-space error
  free(d);            // want: wrong-address-space error
  return first;
}

void directions(float *unknown) {
  float h[4] = {}, *a, *b, *c, *pinned, *managed, *never = NULL;
  cudaMalloc(&a, 16), cudaMalloc(&b, 16), cudaMalloc(&c, 16), cudaMallocHost(&pinned, 16), cudaMallocManaged(&managed, 16);
  cudaMemcpy(a, h, 16, cudaMemcpyDefault);
  cudaMemcpy(a, unknown, 16, cudaMemcpyDeviceToDevice);
  cudaMemcpy(a, pinned, 16, cudaMemcpyDeviceToDevice);
  cudaMemcpy(managed, a, 16, cudaMemcpyDeviceToHost);
  cudaMemcpy(never, h, 16, cudaMemcpyHostToDevice); // want: wrong-address-space error
  cudaMemcpy(never, h, 0, cudaMemcpyHostToDevice);
  cudaMemcpy(b, a, 16, cudaMemcpyHostToDevice);            // want: wrong-address-space error
  cudaMemcpyAsync(c, unknown, 16, cudaMemcpyDeviceToHost); // want: wrong-address-space error
  cudaFree(a), cudaFree(b), cudaFree(c), cudaFree(managed);
  cudaFree(h); // want: wrong-address-space error
}

void a_fallback_after_a_failure() {
  float *p;
  if (cudaMallocHost(&p, 128) != cudaSuccess)
    p = (float *)malloc(128);
  clear<<<1, 32>>>(p);
}

void a_negative_device_stands_for_none(int device) {
  float *p;
  if (device < 0)
    p = (float *)malloc(128);
  else
    cudaMalloc(&p, 128);
  clear<<<1, 32>>>(p);
  cudaFree(p);
}

void the_device_is_asked_first() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  float *p;
  if (device.pageableMemoryAccess)
    p = (float *)malloc(128);
  else
    cudaMallocManaged(&p, 128);
  clear<<<1, 32>>>(p);
  cudaFree(p);
}

// A library whose methods each meet blocks that its constructor has allocated.
#include <stdlib.h>

__global__ void scale(double *heat, const double *factor, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) heat[i] *= factor[i];
}

__global__ void clear(double *x) { x[threadIdx.x] = 0; }

class Rod {
  int n;
  double *heat, *flux;
  double *d_heat, *d_factor, *d_scratch, *shared;

public:
  explicit Rod(int length);
  ~Rod();
  void step();
  void clear_flux();
  void clear_scratch();
  void fetch();
  void fetch_wrongly();
  double at(int i);
  double first_shared();
  void shrink();
  void release();
  __host__ __device__ double in_either(int i) { return d_heat[i]; }
};

Rod::Rod(int length) : n(length) {
  heat = (double *)calloc(n, sizeof(double));
  flux = (double *)calloc(n, sizeof(double));
  cudaMalloc(&d_heat, n * sizeof(double));
  cudaMalloc(&d_factor, n * sizeof(double));
  cudaMalloc(&d_scratch, n); // want: device-memory-leak warning
  cudaMallocManaged(&shared, 32 * sizeof(double));
  cudaMemcpy(d_heat, heat, n * sizeof(double), cudaMemcpyHostToDevice);
}

Rod::~Rod() {
  free(heat);
  free(flux);
  cudaFree(d_heat);
  cudaFree(d_factor);
  cudaFree(shared);
  cudaFree(d_heat); // want: device-use-after-free warning
}

void Rod::step() { scale<<<(n + 255) / 256, 256>>>(d_heat, d_factor, n); } // want: uninit-device-read warning

void Rod::clear_flux() { clear<<<1, 1>>>(flux); } // want: wrong-address-space warning

void Rod::clear_scratch() { cudaMemset(d_scratch, 0, n * sizeof(double)); } // want: section-out-of-bounds warning

void Rod::fetch() { cudaMemcpy(heat, d_heat, n * sizeof(double), cudaMemcpyDeviceToHost); }

void Rod::fetch_wrongly() { cudaMemcpy(heat, d_heat, n * sizeof(double), cudaMemcpyHostToDevice); } // want: wrong-address-space warning

double Rod::at(int i) { return d_heat[i]; } // want: wrong-address-space warning

double Rod::first_shared() {
  clear<<<1, 32>>>(shared);
  return shared[0]; // want: async-host-access warning
}

void Rod::shrink() {
  cudaFree(shared);
  clear<<<1, 32>>>(shared); // want: device-use-after-free warning
}

void Rod::release() { free(d_factor); } // want: wrong-address-space warning

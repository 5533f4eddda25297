// Ways to fill, share and free the blocks of a library that are no contradiction.
#include <stdlib.h>

void fill_elsewhere(float *block);
void free_elsewhere(float *block);

struct View {
  float *values;
  __device__ float &operator[](int i) { return values[i]; }
};

__global__ void use(const float *x, float *y) { y[threadIdx.x] = x[threadIdx.x]; }
__global__ void fill_view(View view) { view[threadIdx.x] = 1; }
__global__ void fill_rows(float **rows) { rows[0][threadIdx.x] = 1; }
__global__ void fill_by_architecture(float *x) {
#if __CUDA_ARCH__ >= 700
  x[threadIdx.x] = 1;
#endif
}

struct Solver {
  float *by_library, *by_view, *by_table, *by_hidden_code, *by_packed_launch, *by_copy, *lent, *result;
  float **table;
};

void solver_init(Solver *s) {
  cudaMalloc(&s->by_library, 128);
  cudaMalloc(&s->by_view, 128);
  cudaMalloc(&s->by_table, 128);
  cudaMalloc(&s->by_hidden_code, 128);
  cudaMalloc(&s->by_packed_launch, 128);
  cudaMalloc(&s->by_copy, 128);
  cudaMalloc(&s->lent, 128);
  cudaMalloc(&s->result, 128);
  cudaMalloc(&s->table, sizeof(float *));
  cudaMemcpy(s->table, &s->by_table, sizeof(float *), cudaMemcpyHostToDevice);
}

void solver_fill(Solver *s) {
  fill_elsewhere(s->by_library);
  fill_view<<<1, 32>>>(View{s->by_view});
  fill_rows<<<1, 32>>>(s->table);
  fill_by_architecture<<<1, 32>>>(s->by_hidden_code);
  void *arguments[] = {&s->by_view, &s->by_packed_launch};
  cudaLaunchKernel((void *)use, dim3(1), dim3(32), arguments, 0, 0);
  cudaMemcpyAsync(s->by_copy, s->by_view, 128, cudaMemcpyDeviceToDevice, 0);
}

void solver_run(Solver *s) {
  use<<<1, 32>>>(s->by_library, s->result);
  use<<<1, 32>>>(s->by_view, s->result);
  use<<<1, 32>>>(s->by_table, s->result);
  use<<<1, 32>>>(s->by_hidden_code, s->result);
  use<<<1, 32>>>(s->by_packed_launch, s->result);
  use<<<1, 32>>>(s->by_copy, s->result);
}

void solver_free(Solver *s) {
  float *all[] = {s->by_library, s->by_view, s->by_table, s->by_hidden_code, s->by_packed_launch, s->by_copy};
  for (float *block : all)
    cudaFree(block);
  free_elsewhere(s->lent);
  cudaFree(s->result);
  cudaFree(s->table);
}

// One type serves both sides.
struct Matrix { float *values; int rows, columns; };
void matrix_on_host(Matrix *m) { m->values = (float *)malloc(128); }
void matrix_on_device(Matrix *m) { cudaMalloc(&m->values, 128); }
float matrix_first(Matrix *m) { return m->values[0]; }
void matrix_copy(Matrix *from, Matrix *to) { use<<<1, 32>>>(from->values, to->values); }

// The host's array is locked later.
struct Staging { float *host, *device; };
void staging_init(Staging *s) { s->host = (float *)calloc(32, 4); cudaMalloc(&s->device, 128); }
void staging_lock(Staging *s) { cudaHostRegister(s->host, 128, 0); }
void staging_run(Staging *s) { use<<<1, 32>>>(s->host, s->device); }

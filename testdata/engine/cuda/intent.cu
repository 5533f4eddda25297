// Code that looks wrong and is meant, beside its nearest neighbour that is not.
__global__ void report(volatile int *progress) { *progress = 1; }
__global__ void weigh(const int *kinds, const float *weights, float *out) {
  if (kinds[threadIdx.x] == 1) out[threadIdx.x] = weights[threadIdx.x];
}
__global__ void always_weigh(const float *weights, float *out) { out[threadIdx.x] = weights[threadIdx.x]; }

int polls_a_kernel() {
  int *flag;
  cudaHostAlloc(&flag, sizeof(int), cudaHostAllocMapped);
  volatile int *progress = flag;
  report<<<1, 1>>>(progress);
  int seen = *progress;
  seen += *flag; // want: async-host-access error
  cudaDeviceSynchronize();
  cudaFreeHost(flag);
  return seen;
}

void fills_an_optional_input(bool weighted, const int *kinds, const float *given, float *out) {
  float *optional, *needed;
  cudaMalloc(&optional, 128);
  cudaMalloc(&needed, 128);
  if (weighted) {
    cudaMemcpy(optional, given, 128, cudaMemcpyHostToDevice);
    cudaMemcpy(needed, given, 128, cudaMemcpyHostToDevice);
  }
  weigh<<<1, 32>>>(kinds, optional, out); // want: uninit-device-read note
  always_weigh<<<1, 32>>>(needed, out);   // want: uninit-device-read warning
  cudaFree(optional);
  cudaFree(needed);
}

static float *block_from(const float *source) {
  float *block;
  cudaMalloc(&block, 128);
  if (source) cudaMemcpy(block, source, 128, cudaMemcpyHostToDevice);
  return block;
}

void copies_if_there_is_a_source(const float *given, float *out) {
  float *copied = block_from(given), *blank = block_from(nullptr);
  always_weigh<<<1, 32>>>(copied, out);
  always_weigh<<<1, 32>>>(blank, out); // want: uninit-device-read error
  cudaFree(copied);
  cudaFree(blank);
}

__global__ void count(int *total) { atomicAdd_system(total, 1); }

int counts_beside_a_kernel() {
  int *shared, *unshared;
  cudaMallocManaged(&shared, sizeof(int));
  cudaMallocManaged(&unshared, sizeof(int));
  *shared = *unshared = 0;
  count<<<1, 32>>>(shared);
  count<<<1, 32>>>(unshared);
  __sync_fetch_and_add(shared, 1);
  int seen = *shared;
  seen += *unshared; // want: async-host-access error
  cudaFree(shared);
  cudaFree(unshared);
  return seen;
}

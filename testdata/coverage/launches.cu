// Each call of a launcher is a kernel, and many launches with no wait between them reach no limit.
template <class Body> __global__ void each(int n, Body body) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) body(i);
}

template <class Body> void forall(int n, Body body) { each<<<(n + 127) / 128, 128>>>(n, body); }

__global__ void add(float *x) { x[threadIdx.x] += 1; }

static void step(float *d) { add<<<1, 32>>>(d); } // kernel: checked

static void five_steps(float *d) { step(d), step(d), step(d), step(d), step(d); }

static void many_steps(float *d) { five_steps(d), five_steps(d), five_steps(d), five_steps(d), five_steps(d); }

int main() {
  float *d;
  cudaMalloc(&d, 128);
  forall(32, [=] __device__(int i) { d[i] = 0; });  // kernel: checked
  forall(32, [=] __device__(int i) { d[i] += i; }); // kernel: checked
  many_steps(d), many_steps(d), many_steps(d), many_steps(d), many_steps(d);
  cudaFree(d);
}

// All that this program gets from 'new' is managed.
void *operator new(size_t size) {
  void *storage;
  cudaMallocManaged(&storage, size);
  return storage;
}

void operator delete(void *storage) noexcept { cudaFree(storage); }

__global__ void set(int *x) { *x = 1; }

int main() {
  int *x = new int;
  set<<<1, 1>>>(x);
  return *x; // want: async-host-access error
}

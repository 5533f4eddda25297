// A class that puts its objects in managed memory, and launches that give their sizes in braces.
#include <memory>

struct Managed {
  void *operator new(size_t size) {
    void *storage;
    cudaMallocManaged(&storage, size);
    return storage;
  }
  void operator delete(void *storage) { cudaFree(storage); }
};

struct Element : Managed { int values[8]; };
template <class T> struct Box : Managed { T value; };
struct Plain { int values[8]; };

template <class T> __global__ void set(T *e) { e->values[threadIdx.x] = 1; }
__global__ void set_box(Box<int> *box) { box->value = 1; }

int own_operators() {
  Element *e = new Element;
  set<<<1, 8>>>(e);
  int early = e->values[0]; // want: async-host-access error
  delete e;
  return early + e->values[0]; // want: device-use-after-free error
}

void other_owners() {
  auto owned = std::make_unique<Element>();
  Box<int> *box = new Box<int>;
  set<<<1, 8>>>(owned.get());
  set_box<<<1, 1>>>(box);
  delete box;
}

void global_operators() {
  Plain *plain = new Plain;
  Element *e = ::new Element, *many = new Element[2];
  set<<<1, 8>>>(plain); // want: wrong-address-space error
  set<<<1, 8>>>(e);     // want: wrong-address-space error
  set<<<1, 8>>>(many);  // want: wrong-address-space error
  cudaDeviceSynchronize();
}

__global__ void clear(int *x) { x[threadIdx.y * blockDim.x + threadIdx.x] = 0; } // want: access-outside-section error

void sizes_in_braces() {
  const int width = 4;
  int *d;
  cudaMalloc(&d, 8 * sizeof(int));
  clear<<<{1}, {width, max(1, 3), 1}>>>(d);
  cudaFree(d);
}

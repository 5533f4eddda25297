// A container of a library's own, whose allocator maps. Its size is the caller's, so it may or may not grow.
#include <cstdio>
#include <cstdlib>

template <class T> struct Allocator {
  T *on_device = nullptr;
  T *allocate(std::size_t n) {
    T *p = static_cast<T *>(std::malloc(n * sizeof(T))), *address;
#pragma omp target enter data map(alloc : p[0 : n])
#pragma omp target data use_device_ptr(p)
    address = p;
    on_device = address;
    return p;
  }
  void deallocate(T *p, std::size_t n) {
#pragma omp target exit data map(delete : p[0 : n])
    std::free(p);
  }
};

template <class T> class Buffer {
public:
  ~Buffer() {
    if (room) allocator.deallocate(first, room);
  }
  void resize(std::size_t n) {
    if (n > room) {
      if (room) allocator.deallocate(first, room);
      first = allocator.allocate(room = n);
    }
  }
  void send(std::size_t n) {
    T *p = first;
#pragma omp target update to(p[0 : n])
  }
  void attach(T *other) { first = other; }
  T &operator[](std::size_t i) { return first[i]; }
  T *data() { return first; }
  T *device_data() { return allocator.on_device; }

private:
  T *first = nullptr;
  std::size_t room = 0;
  Allocator<T> allocator;
};

struct Solver {
  Buffer<double> in, out;
  Buffer<double *> rows;
  double right(int n);
  double not_sent(int n);
  void grown_after_pointer(int n);
  void host_address_in_table(Buffer<double> **others, int count, const int *which);
};

double Solver::right(int n) {
  in.resize(n), out.resize(n);
  for (int i = 0; i < n; i++) in[i] = i;
  in.send(n);
  double *a = in.data(), *b = out.data();
#pragma omp target teams distribute parallel for map(always, from : b[0 : n])
  for (int i = 0; i < n; i++) b[i] = a[i];
  return out[0];
}

double Solver::not_sent(int n) {
  in.resize(n), out.resize(n);
  for (int i = 0; i < n; i++) in[i] = i;
  double *a = in.data(), *b = out.data();
#pragma omp target teams distribute parallel for map(always, from : b[0 : n])
  for (int i = 0; i < n; i++) b[i] = a[i]; // want: stale-device-read
  return out[0];
}

void Solver::grown_after_pointer(int n) {
  out.resize(n);
  double *b = out.data();
  out.resize(2 * n);
#pragma omp target teams distribute parallel for
  for (int i = 0; i < n; i++) b[i] = i; // want: unmapped-pointer warning
}

void Solver::host_address_in_table(Buffer<double> **others, int count, const int *which) {
  rows.resize(count);
  for (int k = 0; k < count; k++) rows[k] = others[k]->data();
  double **table = rows.data();
#pragma omp target teams distribute parallel for map(always, to : table[0 : count]) map(to : which[0 : count])
  for (int k = 0; k < count; k++) table[which[k]][0] = 1; // want: unmapped-pointer warning
}

// A view of a caller's array says nothing against the other buffers of its type.
struct Viewer {
  Buffer<double> view;
  void look(double *cells, int n) { cells ? view.attach(cells) : view.resize(n); }
};

void look(Viewer &v, double *cells, int n) { v.look(cells, n); }

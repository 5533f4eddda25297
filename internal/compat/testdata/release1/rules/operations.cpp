extern "C" int cudaMemsetAsync(void *, int, unsigned long, void *), cudaDeviceSynchronize();

namespace solver {
struct Grid {
  int *cells;

  void async_local_escape() {
    int word;
    cudaMemsetAsync(&word, 0, 4, nullptr); // want: async-local-escape
  }

  void async_use_after_free() {
    cells = new int[4];
    cudaMemsetAsync(cells, 0, 16, nullptr);
    delete[] cells; // want: async-use-after-free
  }

  template <class T> T async_host_access() {
    cudaMemsetAsync(cells, 0, 16, nullptr);
    T first = cells[0]; // want: async-host-access
    cudaDeviceSynchronize();
    return first;
  }
};
template long Grid::async_host_access<long>();
} // namespace solver

void missing_depend() {
  int x[4] = {};
#pragma omp target data map(x)
  {
#pragma omp target nowait
    x[0] = 1;
#pragma omp target // want: missing-depend
    x[0] = 2;
#pragma omp taskwait
  }
}

int concurrent_map() {
  int weight[2] = {}, a, b;
#pragma omp target map(to : weight) map(from : a) nowait
  a = weight[0];
#pragma omp target map(to : weight) map(from : b) nowait // want: concurrent-map
  b = weight[1];
#pragma omp taskwait
  return a + b;
}

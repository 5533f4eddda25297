// A block that one allocator has mapped is never taken to be freed by another.
#include <cstdlib>

struct Plain {
  double *allocate(int n) { return static_cast<double *>(std::malloc(n * 8)); }
  void deallocate(double *p, int) { std::free(p); }
};

struct Mapping {
  double *allocate(int n) {
    double *p = static_cast<double *>(std::malloc(n * 8));
#pragma omp target enter data map(alloc : p[0 : n])
    return p;
  }
  void deallocate(double *p, int n) {
#pragma omp target exit data map(delete : p[0 : n])
    std::free(p);
  }
};

template <class Allocator> struct Array {
  double *first = nullptr;
  int room = 0;
  void make(int n) { first = Allocator().allocate(room = n); }
  void drop() {
    if (room) Allocator().deallocate(first, room);
  }
};

struct DeviceTable { Array<Mapping> pool; };
struct HostTable { Array<Plain> row; };

void device_make(DeviceTable &t, int n) { t.pool.make(n); }
void device_drop(DeviceTable &t) { t.pool.drop(); }
void host_make(HostTable &t, int n) { t.row.make(n); }

void table_clear(void *table, bool on_device, int n) {
  if (on_device) {
    double *p = static_cast<DeviceTable *>(table)->pool.first;
#pragma omp target teams distribute parallel for
    for (int i = 0; i < n; i++) p[i] = 0;
  }
  if (!on_device) static_cast<HostTable *>(table)->row.drop();
}

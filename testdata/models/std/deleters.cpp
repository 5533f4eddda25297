// A deleter is run also where only the library's own code instantiates it.
#include <memory>

template <class T> struct Unmap {
  int count;
  void operator()(T *p) const {
#pragma omp target exit data map(delete : p[0 : count])
    delete[] p;
  }
};

template <class T> struct OnlyDelete {
  void operator()(T *p) const { delete[] p; } // want: free-while-mapped
};

void ok_deleter_unmaps() {
  std::unique_ptr<int[], Unmap<int>> owner(new int[8](), Unmap<int>{8});
  int *p = owner.get();
#pragma omp target enter data map(to : p[0 : 8])
}

void deleter_leaves_it_mapped() {
  std::unique_ptr<int[], OnlyDelete<int>> owner(new int[8]());
  int *p = owner.get();
#pragma omp target enter data map(to : p[0 : 8])
}

#include "gpu.h"
#include <functional>
#include <memory>
#include <vector>

__global__ void fill(int *a) { a[threadIdx.x] = 1; }

struct Free {
  void operator()(void *p) const { cudaFree(p); }
};
template <class T> struct TypedFree {
  void operator()(T *p) const { cudaFree(p); }
};
struct FreeAny {
  template <class T> void operator()(T *p) const { cudaFree(p); }
};
struct Keep {
  void operator()(int *) const {}
};
struct FreeIfOwned {
  bool owned;
  void operator()(int *p) const {
    if (owned)
      cudaFree(p);
  }
};
using Call = decltype(&cudaFree);

void ok_each_deleter_frees() {
  auto lambda = [](int *p) { cudaFree(p); };
  std::unique_ptr<int, Free> a(blank<int>(64));
  std::unique_ptr<int[], TypedFree<int>> b(blank<int>(64));
  std::unique_ptr<int, FreeAny> c(blank<int>(64));
  std::unique_ptr<int, decltype(lambda)> d(blank<int>(64), lambda);
  std::unique_ptr<int, Call> e(blank<int>(64), cudaFree);
  std::unique_ptr<int, std::function<void(int *)>> f(blank<int>(64), lambda);
  std::shared_ptr<int> g(blank<int>(64), cudaFree), h(blank<int>(64), Free()), i(blank<int>(64), [](auto *p) { cudaFree(p); });
  fill<<<1, 64>>>(a.get());
  fill<<<1, 64>>>(e.get());
  fill<<<1, 64>>>(g.get());
}

void function_object() {
  int *p = std::unique_ptr<int, Free>(blank<int>(64)).get();
  fill<<<1, 64>>>(p); // want: device-use-after-free
}

void instance_of_a_template() {
  int *p = std::unique_ptr<int[], TypedFree<int>>(blank<int>(64)).get();
  fill<<<1, 64>>>(p); // want: device-use-after-free
}

void lambda_after_a_reset() {
  auto lambda = [](int *p) { cudaFree(p); };
  int *p = blank<int>(64);
  std::unique_ptr<int, decltype(lambda)> owner(p, lambda);
  owner.reset();
  fill<<<1, 64>>>(p); // want: device-use-after-free
}

void function_pointer_moves_with_its_block() {
  int *p = blank<int>(64);
  std::unique_ptr<int, Call> first(p, cudaFree);
  { std::unique_ptr<int, Call> second = std::move(first); }
  fill<<<1, 64>>>(p); // want: device-use-after-free
}

void ok_released_block_is_freed_by_hand() {
  int *p = std::unique_ptr<int, Free>(blank<int>(64)).release();
  fill<<<1, 64>>>(p);
  cudaFree(p);
}

void ok_deleters_are_swapped_too() {
  int *lent = blank<int>(64);
  {
    std::unique_ptr<int, FreeIfOwned> a(lent, FreeIfOwned{false}), b(blank<int>(64), FreeIfOwned{true});
    a.swap(b);
  }
  fill<<<1, 64>>>(lent);
  cudaFree(lent);
}

void deleter_frees_nothing() {
  std::unique_ptr<int, Keep> owner(blank<int>(64)); // want: device-memory-leak
  fill<<<1, 64>>>(owner.get());
}

void deleter_is_missing() {
  std::unique_ptr<int[]> owner(blank<int>(64));
  fill<<<1, 64>>>(owner.get());
} // want: wrong-address-space

void shared_deleter_is_missing() {
  std::shared_ptr<int> owner(blank<int>(64));
  fill<<<1, 64>>>(owner.get());
} // want: wrong-address-space

void last_owner_frees() {
  int *p = blank<int>(64);
  std::shared_ptr<int> first(p, [](int *block) { cudaFree(block); }), second = first;
  first.reset();
  fill<<<1, 64>>>(p);
  second.reset();
  fill<<<1, 64>>>(p); // want: device-use-after-free
}

void ok_shared_deleter_keeps_what_it_captures() {
  int *p = blank<int>(64), *scratch = blank<int>(64);
  std::shared_ptr<int> owner;
  owner.reset(p, [scratch](int *block) {
    cudaFree(scratch);
    cudaFree(block);
  });
  fill<<<1, 64>>>(scratch);
}

void ok_owners_in_a_vector() {
  std::vector<std::unique_ptr<int, Free>> all(3);
  for (int i = 0; i < 3; i++)
    all[i].reset(blank<int>(64));
  fill<<<1, 64>>>(all[1].get());
}

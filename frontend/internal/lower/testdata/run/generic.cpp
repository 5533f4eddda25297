#include <array>
#include <type_traits>
#include <utility>
#include "show.h"

template <class T, int N> struct Fixed {
  T items[N]{};
  static inline int made = 5;
  static constexpr int sizes[] = {N, 2 * N};
  Fixed() { made++; }
  Fixed(const Fixed &other) { for (int i = 0; i < N; i++) items[i] = other.items[i] + 1; }
  template <class U> explicit Fixed(U first) : items{T(first)} {}
  ~Fixed() { SHOW(items[0]); }
  T *begin() { return items; }
  T *end() { return items + N; }
  template <int I> T &at() { return items[I]; }
  T second() { return at<1>(); }
};

template <class D> struct Counts {
  long calls = 0;
  int call() { calls++; return static_cast<D *>(this)->work(); }
  ~Counts() { SHOW(calls); }
};
template <class T> struct Interface { virtual T get() = 0; virtual ~Interface() {} };
template <class T> struct Worker : Interface<T>, Counts<Worker<T>> {
  Fixed<T, 2> state{7};
  int work() { return state.items[0] + this->calls; }
  T get() override { return sizeof(T); }
};

template <class T> int describe(T value, T step = T(2)) {
  if constexpr (std::is_pointer_v<T>) return *value;
  else if constexpr (sizeof(T) > 4) return value * step;
  else return value + step;
}
template <> int describe(char, char) { return -1; }
template <class... T> long combine(T &&...values) { return (values * ...) + (1 - ... - values) + sizeof...(T); }
template <class... T> bool all(T... values) { return (... && values); }
template <class F> void each(int n, F &&f) { for (int i = 0; i < n; i++) std::forward<F>(f)(i); }
template <int (*F)(int), int &Place> int through() { return F(Place); }
template <class T> constexpr T unit = T(3);
constexpr int cube(int n) { return n * n * n; }
int place = 2;
enum class Mode : char { Off, On = 4 };
struct Version { int major; bool operator==(const Version &other) const { return major == other.major; } };
struct Size { int rows, columns; };

void templates() {
  Fixed<short, 3> a, b = a;
  for (auto &item : b) item *= 3;
  a = b;
  SHOW(a.second()); SHOW(a.made); SHOW(Fixed<short, 3>::sizes[1]);
  Worker<long> worker;
  Interface<long> &interface = worker;
  SHOW(worker.call()); SHOW(interface.get());
  Worker<long> twin = worker;
  SHOW(describe(3)); SHOW(describe(3L)); SHOW(describe(&place, &place)); SHOW(describe('c'));
  SHOW(combine(2, place, 4L)); SHOW(all(1, 0)); SHOW(all()); SHOW(through<cube, place>());
  SHOW(unit<long> + cube(2) + int(Mode::On)); SHOW(Version{1} != Version{2});
}

struct Owner {
  int value = 1;
  auto by_pointer() { return [this] { return ++value; }; }
  auto by_copy() { return [*this]() mutable { return ++value; }; }
  int nested(Owner *other) { return [=, this] { return [&] { return other->value + twice(); }(); }(); }
  int twice() { return 2 * value; }
};

void closures() {
  int sum = 0, step = 2, table[2] = {5, 6};
  int &alias = step;
  each(3, [&sum, step](auto i) { sum += i * step; });
  auto counter = [n = sum, &total = sum, alias, table]() mutable { total++; return n += alias + table[1]; };
  step = table[1] = 0;
  auto copy = counter;
  SHOW(counter()); SHOW(counter()); SHOW(copy()); SHOW(sum);
  {
    int sum = 40;
    SHOW([=] { int step = 1; return sum + step; }());
  }
  int (*plain)(int) = [](int n) { return n + 1; };
  auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
  SHOW(plain(1)); SHOW(factorial(factorial, 4));
  Owner owner;
  SHOW(owner.by_pointer()()); SHOW(owner.by_copy()()); SHOW(owner.nested(&owner));
}

Size measure() { return {.rows = 2, .columns = 3}; }

void bindings() {
  auto [rows, columns] = measure();
  std::array<int, 2> pair{rows, columns};
  auto &[left, right] = pair;
  std::pair<int, long> *none = nullptr;
  right += left;
  auto [a, b] = pair;
  SHOW(b); SHOW(!none);
  int grid[2][2] = {{1, 2}, {3, 4}};
  for (int i = 10; const auto &row : grid)
    for (long cell : row) SHOW(cell + i++);
  if (int n = a; n > 5) SHOW(0); else if (int m = n + 1) SHOW(m);
  switch (int next = a + 1; next) { case 3: SHOW(next); }
  const long &widened = a;
  a = 0;
  SHOW(widened);
  (a ? a : b) = 9;
  SHOW(b);
}

int main() {
  templates();
  closures();
  bindings();
}

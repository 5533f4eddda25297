#include <initializer_list>
#include <new>
#include <utility>
#include "show.h"

struct Noisy {
  int id;
  Noisy(int id = 1) : id(id) { SHOW(id); }
  Noisy(const Noisy &other) : id(other.id + 100) { SHOW(id); }
  Noisy(Noisy &&other) : id(other.id + 1000) { SHOW(id); }
  Noisy &operator=(const Noisy &other) { SHOW(id = other.id + 200); return *this; }
  Noisy &operator=(Noisy &&other) { SHOW(id = other.id + 2000); return *this; }
  ~Noisy() { SHOW(id); }
  explicit operator bool() const { return id % 2; }
  int &operator[](int) { return id; }
  Noisy *operator->() { return this; }
  friend Noisy operator+(const Noisy &a, const Noisy &b) { return Noisy(a.id + b.id); }
};

Noisy first_global(2), second_global = first_global;
Noisy &lazy() { static Noisy once(3); return once; }
Noisy make(int id) { return id; }
Noisy named(int id) { Noisy n(id); n.id++; return n; }
Noisy either(bool left) { Noisy a(4), b(5); if (left) return a; return b; }
Noisy passed(Noisy n) { return n; }
int by_value(Noisy n, const Noisy &fallback = Noisy(6)) { return n.id + fallback.id; }

void temporaries() {
  make(7);
  SHOW(make(8).id);
  const Noisy &kept = make(9);
  const int &part = make(10).id;
  Noisy &&moved = std::move(first_global);
  SHOW(by_value(kept) + part + moved.id);
  SHOW((Noisy(11) + 12)[0]);
  for (int i = 0; i < 2; i++) {
    SHOW(i && Noisy(13) ? Noisy(14)->id : 15);
    Noisy picked = i ? make(16) : kept;
  }
  Noisy a = named(17), b = either(true), c = passed(a);
  a = b;
  b = make(19);
  c = {20};
  static_cast<void>(Noisy{21});
  lazy(), lazy();
}

struct Base {
  Noisy in_base{30};
  Base() { SHOW(kind()); }
  Base(const Base &) = default;
  virtual ~Base() { SHOW(kind()); }
  virtual int kind() const { return 1; }
  virtual int operator()(int n) { return n; }
};
struct Extra { long pad = 31; int extra() { return pad; } };
struct Derived : Extra, Base {
  Noisy pair[2], last = 32;
  int &alias = last.id;
  Derived() = default;
  explicit Derived(int id) : last(id) {}
  Derived(int a, int b) : Derived(a + b) { alias++; }
  int kind() const override { return Base::kind() + pad; }
  int operator()(int n) override { return -n; }
};
struct Members { int n; Noisy a; Noisy b = 33; };
struct OnlyCopies { Noisy n; ~OnlyCopies() {} };
struct Late { Noisy n; Late(); ~Late(); };
Late::Late() = default;
Late::~Late() = default;

void classes() {
  Base *base = new Derived(3, 4);
  SHOW(base->kind()); SHOW((*base)(5)); SHOW(static_cast<Derived *>(base)->extra());
  Derived copy = *static_cast<Derived *>(base);
  Extra &extra = copy, sliced = copy;
  SHOW(extra.pad + sliced.pad + copy.alias);
  delete base;
  Extra *none = static_cast<Derived *>(nullptr);
  SHOW(none == nullptr);

  Members m{1, 34}, zeroed = Members(), n = std::move(m);
  m = n;
  n = std::move(m);
  SHOW(zeroed.n);
  struct Outer { OnlyCopies o; Late late; } outer;
  OnlyCopies taken = std::move(outer.o);
  struct Wrapper { OnlyCopies o; } w, v = std::move(w);
  Noisy listed[3] = {35, Noisy(36)};
  Members from{2, listed[0], std::move(listed[1])};
  alignas(Noisy) char room[sizeof(Noisy)];
  (new (room) Noisy(37))->~Noisy();
  int *numbers = new int[3]{4};
  SHOW(numbers[0] + numbers[2]);
  delete[] numbers;
}

void fail(int id) { Noisy n(id); throw 0; }
struct Partial { Noisy a{40}, b{41}; Partial() { fail(42); } };

namespace tidy { void mark(Noisy *n) { SHOW(n->id++); } }

int exits(int how) {
  Noisy outer(50);
  for (Noisy counter(51); Noisy test{counter.id++}; Noisy(52)) {
    Noisy inner(53);
    if (how == 0) break;
    if (how == 1) continue;
    if (how == 2) return inner.id;
    if (how == 3) goto out;
    try {
      [[gnu::cleanup(tidy::mark)]] Noisy tried(54);
      if (how == 4) throw 1;
      if (how == 5) fail(Noisy(55).id);
      Partial p;
    } catch (...) {
      SHOW(how);
    }
  }
out:
  return 0;
}

int main() {
  temporaries();
  classes();
  for (int how = 0; how < 7; how++) SHOW(exits(how));
}

#include "show.h"

struct Pair { int first, second; };
struct Named {
  int name = 1;
  virtual ~Named() { SHOW(name); }
  virtual int id() { return name; }
};
struct Sized {
  int size = 2;
  virtual ~Sized() { SHOW(bytes(1)); }
  virtual int bytes(int each) { return each * size; }
  virtual int kept() { return size; }
  virtual Pair both() { return {size, 0}; }
};
struct Field : Named, Sized {
  int halo = 3;
  ~Field() { SHOW(halo); }
  int bytes(int each) override { return each * (size + halo) + name; }
  Pair both() override { return {size, halo}; }
};
struct Other { int other = 4; virtual int id() { return other; } };
template <class T> struct Deep : Other, Field {
  T depth = 5;
  int id() override { return depth + other; }
  int kept() override { return depth; }
};
struct Last : Field { int last = 6; ~Last() { SHOW(last); } };

// Each has a Sized of its own.
struct Left : Sized { int left = 7; int kept() override { return left; } };
struct Right : Sized { int right = 8; int kept() override { return right; } };
struct Twice : Left, Right { int twice = 9; int bytes(int) override { return twice; } };

void use(Sized &s) { SHOW(s.bytes(10)); SHOW(s.kept()); SHOW(s.both().second); }

void second_bases() {
  Field field;
  use(field);
  Deep<int> deep;
  use(deep);
  Named &named = deep;
  Field &part = deep;
  SHOW(named.id() + part.bytes(100) + part.kept());
  Sized *last = new Last;
  use(*last);
  delete last;
  Twice twice;
  use(static_cast<Left &>(twice));
  use(static_cast<Right &>(twice));
}

template <class T> struct Store {
  T count;
  Store(T count, int extra = 20) : count(count + extra) { SHOW(this->count); }
  Store(Pair p) : count(p.second) {}
};
struct Plain { int plain; Plain(int a, int b) : plain(a - b) {} };
struct Tagged : Named, Store<int> { using Store<int>::Store; int tag = 30; };
struct Again : Tagged { using Tagged::Tagged; int again = tag + count; };
struct Simple : Plain { using Plain::Plain; };

void inherited_constructors() {
  Tagged tagged(1), paired(Pair{2, 3});
  Again again(4, 5);
  SHOW(tagged.count + tagged.tag + paired.count);
  SHOW(again.again + again.id() + Simple(9, 2).plain);
}

int main() {
  second_bases();
  inherited_constructors();
}

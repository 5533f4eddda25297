#include "holds.h"

namespace std { struct policy; }
namespace lib {
inline namespace v2 {
struct Box { int held; int get(int, int), same(const Box &), same(int); };
}
template <class T, class Policy = std::policy> struct List { ~List(); int width(), usual(); };
}
struct Plain {};

int bare(), bare(int, int), optional(int, int), optional(int, int, int), ends(int, int, int, int);
int sscale(), dscale(int), listed(), calls_earlier_file(int);
int versioned_v2(), versioned_v3(), versioned_64(), versioned_ptsz(), versioned_ptds(), versioned_spt();
int __versioned_chk(), __builtin_versioned(), PMPI_Own(), omp_get_max_threads();
int has_body() { return 0; }
int kind(const char *), kind(void *), kind(bool), kind(int (&)[2]), kind(long &&), kind(double);
int kind(lib::Box), kind(const lib::List<int> &), kind(const lib::List<float> &), kind(Plain);
template <class F> int kind(F f);

void names() {
  lib::Box box{1};
  HOLDS(bare() == 1 && bare(0, 0) == 1); // want: section-out-of-bounds
  HOLDS(box.get(2, 3) == 6); // want: section-out-of-bounds
  HOLDS(optional(1, 9) == 1 && optional(1, 9, 2) == 103); // want: section-out-of-bounds
  HOLDS(ends(1, 8, 9, 2) == 12); // want: section-out-of-bounds
  HOLDS(sscale() + dscale(0) + listed() == 6); // want: section-out-of-bounds
  HOLDS(versioned_v2() + versioned_v3() + versioned_64() == 9); // want: section-out-of-bounds
  HOLDS(versioned_ptsz() + versioned_ptds() + versioned_spt() == 9); // want: section-out-of-bounds
  HOLDS(__versioned_chk() + __builtin_versioned() + PMPI_Own() == 10); // want: section-out-of-bounds
  HOLDS(has_body() == 5); // want: section-out-of-bounds
  HOLDS(omp_get_max_threads() == 6); // want: section-out-of-bounds
  HOLDS(calls_earlier_file(0) == 9); // want: section-out-of-bounds
}

void types(void *p, lib::List<int> &ints, lib::List<float> &floats, lib::List<double, Plain> &custom) {
  int array[2] = {};
  lib::Box box{};
  auto closure = [] {};
  HOLDS(kind("text") == 1); // want: section-out-of-bounds
  HOLDS(kind(p) == 2); // want: section-out-of-bounds
  HOLDS(kind(true) == 3); // want: section-out-of-bounds
  HOLDS(kind(array) == 4); // want: section-out-of-bounds
  HOLDS(kind(1L) == 5); // want: section-out-of-bounds
  HOLDS(kind(box) == 6 && kind(static_cast<const lib::List<int> &>(ints)) == 6); // want: section-out-of-bounds
  HOLDS(kind(closure) == 7); // want: section-out-of-bounds
  HOLDS(kind(1.0) == 8); // want: section-out-of-bounds
  HOLDS(kind(Plain{}) == 9); // want: section-out-of-bounds
  HOLDS(kind(static_cast<const lib::List<float> &>(floats)) == 10); // want: section-out-of-bounds
  HOLDS(box.same(box) && !box.same(0)); // want: section-out-of-bounds
  HOLDS(ints.width() == 4 && custom.width() == 8); // want: section-out-of-bounds
  HOLDS(ints.usual() && !custom.usual()); // want: section-out-of-bounds
}

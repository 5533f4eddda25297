// Classes that hold one value, or a few. Each function reads once after a fetch and once before.
#include "field.h"
#include <functional>
#include <optional>
#include <tuple>
#include <valarray>
#include <variant>

void in_optional() {
  std::optional<Field> f;
  f.emplace(8);
  KERNEL(*f), f->fetch();
  std::printf("%f\n", f->data()[0]);
  KERNEL(f.value());
  std::printf("%f\n", (*f).data()[1]); // want: stale-host-read
}

void in_pair() {
  Field a, b;
  std::pair<Field *, Field *> both(&a, &b);
  auto [first, second] = both;
  KERNEL(*first), KERNEL(*second), both.first->fetch();
  std::printf("%f\n", a.data()[0]);
  std::printf("%f\n", b.data()[0]); // want: stale-host-read
}

void in_tuple() {
  Field a, b;
  auto all = std::make_tuple(&a, 3, &b);
  KERNEL(*std::get<0>(all)), KERNEL(*std::get<2>(all)), std::get<0>(all)->fetch();
  std::printf("%f\n", a.data()[0]);
  std::printf("%f\n", b.data()[0]); // want: stale-host-read
}

void in_variant() {
  Field a;
  std::variant<int, Field *> either = &a;
  KERNEL(*std::get<Field *>(either)), std::get<1>(either)->fetch();
  std::printf("%f\n", a.data()[0]);
  KERNEL(*std::get<Field *>(either));
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void by_reference_wrapper() {
  Field a;
  std::reference_wrapper<Field> r = std::ref(a);
  KERNEL(r.get()), r.get().fetch();
  std::printf("%f\n", a.data()[0]);
  KERNEL(r.get());
  std::printf("%f\n", a.data()[1]); // want: stale-host-read
}

void in_initializer_list() {
  Field a, b;
  for (Field *f : {&a, &b}) KERNEL(*f);
  a.fetch();
  std::printf("%f\n", a.data()[0]);
  std::printf("%f\n", b.data()[0]); // want: stale-host-read
}

void in_valarray(int n) {
  std::valarray<double> v(n);
  double *p = &v[0];
#pragma omp target map(to : p[0 : n]) // want: stale-host-read
  for (int i = 0; i < n; i++) p[i] = i;
  std::printf("%f\n", v[0]);
}

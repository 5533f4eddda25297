#include <algorithm>
#include <complex>
#include <cstdarg>
#include <cstddef>
#include <functional>
#include <map>
#include <new>
#include <string>
#include <tuple>
#include <typeinfo>

void use(const void *);
struct Guard { Guard(int = 0); ~Guard(); explicit operator bool() const; int n; void poke(); enum { Size = 2 }; static int shared; };
struct Left : virtual Guard { using Guard::Guard; };
struct Right : virtual Guard {};
struct Both : Left, Right { Both() try : Guard(1) {} catch (...) {} };
struct Swapper { Swapper(); Swapper(const Swapper &); Swapper &operator=(Swapper); };
struct HasSwapper { Swapper many[20]; union { int a = 1; float b; }; int &ref = a; };
struct Delegating { Delegating(int); Delegating() : Delegating(1) {} };
typedef float Four __attribute__((vector_size(16)));

int variadic(int n, ...) {
  va_list args;
  va_start(args, n);
  int first = va_arg(args, int);
  Guard *g = va_arg(args, Guard *);
  va_end(args);
  return first + g->n;
}

void member_pointers(Guard &g, Guard *p) {
  int Guard::*field = &Guard::n;
  void (Guard::*method)() = &Guard::poke;
  g.*field = p->*field + g.Size + p->shared;
  (g.*method)();
  (p->*method)();
  if (field == nullptr) use(&typeid(g));
}

void numbers(std::complex<double> z, _Complex double c, Four four, int n) {
  z *= std::conj(z);
  __real__ c = __imag__ c;
  four[1] = four[0];
  Four made = {1, 2, 3, 4};
  n = offsetof(Guard, n) + noexcept(use(nullptr)) + __atomic_fetch_add(&n, 1, 0) + alignof(double);
  (n ? n : four[0]) > 0 and not n or (n xor_eq 1);
  reinterpret_cast<float &>(n) = 1;
  (n > 1 ? n : Guard::shared) = n ? throw 1 : 2;
  (n += 1) += 2;
  ++ ++n;
}

void scopes(int n) {
  while (Guard g{n}) {
    if (n) continue;
    Guard h[2] = {1}, many[40];
    if (Guard(2) && Guard(3)) break;
  }
  for (Guard a; Guard b = n; Guard(n)) goto done;
  n = Guard(1) ? Guard(2).n : ({ if (n) return; 3; });
  switch (n++; n) {}
  static void *places[] = {&&done};
  goto *places[0];
done:;
}

template <class... T> void forwards(T... values) {
  auto all = [=] { return std::make_tuple(values...); };
  all();
}

void library(std::map<std::string, int> &table, int n, void callback(int)) {
  for (auto &entry : table) entry.second++;
  double vla[n];
  std::function<double(int)> f = [&](int i) { return vla[i]; };
  std::sort(vla, vla + n, [](double a, double b) { return a < b; });
  std::tie(n, vla[0]) = std::make_pair(1, f(0));
  forwards(1, 2.0);
  callback(std::max({1, n}));
  alignas(Both) char room[sizeof(Both)];
  (new (room) Both)->~Both();
  delete[] new (std::nothrow) Left[n];
  Left inherited(1);
  HasSwapper a, b = a;
  Delegating d;
}

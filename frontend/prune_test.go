package frontend_test

import (
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"omplint/frontend"
)

// offloads is a template that gives a function of the IR wherever something instantiates it.
const offloads = `#pragma once
template <class T> T offload(T x = T()) {
#pragma omp target map(tofrom: x)
  x = x + 1;
  return x;
}
`

// In each case only the standard library calls the code in the header.
var calledByLibrary = map[string]struct{ include, header, code string }{
	"constructor of an element": {"vector",
		"template <class T> struct C { C() { offload<T>(); } };", "std::vector<C<int>> v(3);"},
	"constructor outside its class": {"deque",
		"template <class T> struct C { C(); }; template <class T> C<T>::C() { offload<T>(); }", "std::deque<C<int>> d; d.resize(2);"},
	"copy constructor": {"list",
		"template <class T> struct C { C() {} C(const C &) { offload<T>(); } };", "std::list<C<int>> l; l.push_back(C<int>());"},
	"constructor template": {"list",
		"struct C { template <class T> C(T x) { offload(x); } };", "std::list<C> l; l.emplace_back(1);"},
	"move in a growing vector": {"vector",
		"template <class T> struct C { C(int) {} C(C &&) { offload<T>(); } };", "std::vector<C<int>> v; v.emplace_back(1);"},
	"assignment": {"algorithm",
		"template <class T> struct C { void operator=(const C &) { offload<T>(); } };", "C<int> a[2], b; std::fill(a, a + 2, b);"},
	"conversion": {"algorithm",
		"template <class T> struct C { operator T() const { return offload<T>(); } };", "C<int> a[2]; int b[2]; std::copy(a, a + 2, b);"},
	"destructor of a mapped value": {"map",
		"template <class T> struct C { ~C() { offload<T>(); } };", "std::map<int, C<int>> m; m[1];"},
	"destructor through a shared pointer": {"memory",
		"template <class T> struct C { ~C() { offload<T>(); } };", "std::shared_ptr<C<int>> p(new C<int>);"},
	"destructor of a member": {"list",
		"template <class T> struct C { ~C() { offload<T>(); } }; struct P { P(); ~P() {} std::list<C<int>> l; };", "P p;"},
	"member of a plain class": {"vector",
		"template <class T> struct C { C() { offload<T>(); } }; struct P { C<int> c[2]; };", "std::vector<P> v(3);"},
	"base that depends on a parameter": {"vector",
		"template <class T> struct B { B() { offload<T>(); } }; template <class T> struct C : B<T> {};", "std::vector<C<int>> v(3);"},
	"container in an implicit copy": {"vector",
		"template <class T> struct C { C(const C &) { offload<T>(); } }; struct P { std::vector<C<int>> v; }; P &get();", "P p = get();"},
	"default member initialiser": {"vector",
		"template <class T> struct C { T x = offload<T>(); };", "std::vector<C<int>> v(3);"},
	"default argument": {"vector",
		"template <class T> struct C { C(T = offload<T>()) {} };", "std::vector<C<int>> v(3);"},
	"virtual method": {"vector",
		"template <class T> struct C { virtual void run() { offload<T>(); } };", "std::vector<C<int>> v(3);"},
	"helper behind an alias": {"vector", `template <class T> struct H { void go() { offload<T>(); } }; template <class T> using A = H<T>;
		template <class T> struct C { C() { start(); } void start() { A<T>().go(); } };`, "std::vector<C<int>> v(3);"},
	"helper in a global": {"vector", `template <class T> struct H { void go() { offload<T>(); } }; extern H<int> helper;
		template <class T> struct C { C() { helper.go(); } };`, "std::vector<C<int>> v(3);"},
	"another instance of the class": {"vector",
		"template <class T> struct C { C() { C<long>(1).go(); } C(int) {} void go() { offload<T>(); } };", "C<int>(1).go(); std::vector<C<int>> v(3);"},
	"member of the enclosing class": {"deque",
		"template <class T> struct O { struct C { C() { go(); } }; static void go() { offload<T>(); } };", "std::deque<O<int>::C> d(3);"},
	"array from make_unique": {"memory",
		"template <class T> struct C { C() { offload<T>(); } };", "auto p = std::make_unique<C<int>[]>(3);"},
	"allocate_shared": {"memory",
		"template <class T> struct C { C() { offload<T>(); } };", "std::allocate_shared<C<int>>(std::allocator<char>());"},
	"optional": {"optional",
		"template <class T> struct C { C(int) { offload<T>(); } };", "std::optional<C<int>> o; o.emplace(1);"},
	"variant": {"variant",
		"template <class T> struct C { C(int) { offload<T>(); } };", "std::variant<char, C<int>> v; v.emplace<1>(1);"},
	"any": {"any",
		"template <class T> struct C { C() { offload<T>(); } };", "std::make_any<C<int>>();"},
	"allocator of nodes": {"list", `template <class T> struct A { using value_type = T; A() {} template <class U> A(A<U>) {}
		T *allocate(unsigned long) { offload<int>(); return nullptr; } void deallocate(T *, unsigned long) {} };`, "std::list<int, A<int>> l(2);"},
	"comparison": {"algorithm",
		"template <class T> struct L { bool operator()(T a, T b) const { return offload(a) < b; } };", "int a[2]; std::sort(a, a + 2, L<int>());"},
	"free operator": {"set",
		"template <class T> struct C {}; template <class T> bool operator<(C<T>, C<T>) { return offload<T>(); }", "std::set<C<int>> s; s.insert(C<int>());"},
	"friend": {"algorithm",
		"template <class T> struct C { friend void swap(C &, C &) { offload<T>(); } };", "C<int> a[2]; std::reverse(a, a + 2);"},
	"hash": {"unordered_set", `template <class T> struct C { bool operator==(C) const { return true; } };
		template <class T> struct std::hash<C<T>> { size_t operator()(C<T>) const { return offload<T>(); } };`, "std::unordered_set<C<int>> s; s.insert(C<int>());"},
	"comparison of pointers": {"set", `template <class T> struct C { T key() { return offload<T>(); } };
		struct L { template <class P> bool operator()(P a, P b) const { return a->key() < b->key(); } };`, "C<int> c; std::set<C<int> *, L> s{&c};"},
	"generic lambda": {"algorithm",
		"", "int a[2]; std::count_if(a, a + 2, [](auto x) { return offload(x); });"},
	"thread": {"thread",
		"struct F { template <class T> void operator()(T x) { offload(x); } };", "std::thread(F(), 1).join();"},
	"function that nothing calls": {"vector",
		"template <class T> struct C { C() { offload<T>(); } }; inline void idle() { std::vector<C<int>> v(3); }", ""},
}

func TestPruningKeepsWhatTheLibraryCalls(t *testing.T) {
	whole := open(t, frontend.Options{NoPrune: true})
	for name, c := range calledByLibrary {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			write(t, filepath.Join(dir, "a.h"), offloads+"#include <"+c.include+">\n"+c.header)
			path := write(t, filepath.Join(dir, "a.cpp"), "#include \"a.h\"\nint main() { "+c.code+" }\n")
			unit, _ := compareWithWhole(t, whole, frontend.Command{File: path, Args: []string{"-std=c++17"}})
			if got := functionsOf(unit); !slices.Contains(got, "offload") {
				t.Errorf("offload is not among the functions %q", got)
			}
		})
	}
}

// tellTale makes a pruned unit differ from a whole one: the ID of a local class holds its offset in the parsed text.
const tellTale = "\nvoid tell() { struct Local {} local; }\n"

// Each special member of an element shows in the IR once it is instantiated.
func TestStandInsInstantiateWhatAVectorDoes(t *testing.T) {
	const code = `#include <vector>
template <int N> struct E {
  E() {} E(int) {} E(const E &) {} E(E &&) noexcept(NOTHROW) {} ~E() {}
  E &operator=(const E &) { return *this; } E &operator=(E &&) { return *this; }
};
#define USE(n, code) void use##n(std::vector<E<n>> &v, std::vector<E<n>> &w, E<n> &e) { using V = std::vector<E<n>>; code; }
USE(0, V()) USE(1, V(3)) USE(2, V(3, e)) USE(3, V x(v)) USE(4, V({e, e})) USE(5, V x(std::move(v)))
USE(6, v = w) USE(7, v = std::move(w)) USE(8, v.push_back(e)) USE(9, v.push_back(std::move(e))) USE(10, v.emplace_back(1))
USE(11, v.resize(3)) USE(12, v.reserve(3)) USE(13, v.clear()) USE(14, v.pop_back())`
	if runtime.GOOS != "linux" {
		t.Skip("the stand-ins follow libstdc++")
	}
	whole, path := open(t, frontend.Options{NoPrune: true}), write(t, filepath.Join(t.TempDir(), "a.cpp"), code+tellTale)
	for _, args := range [][]string{{"-std=c++11", "-DNOTHROW=false"}, {"-std=c++17", "-DNOTHROW=true"}, {"-std=c++20", "-DNOTHROW=false"}} {
		t.Run(args[0], func(t *testing.T) {
			if _, parsedWhole := compareWithWhole(t, whole, frontend.Command{File: path, Args: args}); parsedWhole {
				t.Error("the stand-ins did not serve")
			}
		})
	}
}

func TestPrunedTextServesUnlessSomethingMayBeMissing(t *testing.T) {
	const header = offloads + `#include <algorithm>
#include <array>
#include <list>
#include <memory>
#include <vector>
template <class T> struct Point { Point() : x() {} Point operator-() const { return {}; } T x; };
template <class T> struct Field {
  Field(int) {}
  Field(const Field &) { send(); }
  void send() { offload(x); }
  T x;
};
template <class T> struct Holder { Holder() {} Holder(int) {} Field<T> *field; void send() { field->send(); } };
template <class T> struct Plain { ~Plain() {} std::vector<T> part; };
template <class T> struct Mapped { ~Mapped() { offload<T>(); } };
template <class T> struct Around { ~Around() {} Mapped<T> part; };
template <class T> std::vector<T> &some();
inline void idle(int *a) { std::find_if(a, a + 2, [](auto x) { return x; }); }
`
	whole := open(t, frontend.Options{NoPrune: true})
	for code, serves := range map[string]bool{
		"Point<int> p; std::list<Point<int>> l(3);":                                           true, // no directive is in reach
		"Holder<int> h(1); std::list<Holder<int>> l(3);":                                      true, // the library does not call send
		"Field<int> a(1); std::list<Field<int> *> l(3);":                                      true,
		"auto p = std::make_unique<Field<int>>(1);":                                           true,
		"Field<int> a(1), b(a); std::list<Field<int>> l(3, a);":                               true, // no instance is missing
		"int a[2]; std::sort(a, a + 2, [](int, int) { return true; });":                       true,
		"std::list<Plain<int>> l; Plain<int> *p = &l.front();":                                true,  // an empty destructor needs no instance
		"std::list<Around<int>> l; Around<int> *p = &l.front();":                              false, // but those of its parts do
		"std::unique_ptr<Mapped<int>> &get(); if (get()) (void)sizeof(*get()), (void)*get();": true,  // nothing is destroyed
		"idle(nullptr);": false, // the IR then has its lambda
		"Field<int> a(1); std::list<Field<int>> l(3, a);": false,
		"some<std::array<int, 3>>().size();":              false, // only the library needs the element's size
	} {
		t.Run(code, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			write(t, filepath.Join(dir, "a.h"), header)
			path := write(t, filepath.Join(dir, "a.cpp"), "#include \"a.h\"\nvoid f() { "+code+" }"+tellTale)
			if _, parsedWhole := compareWithWhole(t, whole, frontend.Command{File: path, Args: []string{"-std=c++17"}}); parsedWhole == serves {
				t.Errorf("parsedWhole is %v", parsedWhole)
			}
		})
	}
}

func TestNoPruneHasCacheEntriesOfItsOwn(t *testing.T) {
	cacheDir := t.TempDir()
	cmd := frontend.Command{File: write(t, filepath.Join(t.TempDir(), "a.cpp"), "#include <stdio.h>"+tellTale)}
	var keys []frontend.Key
	for _, noPrune := range []bool{false, true} {
		_, key, err := open(t, frontend.Options{CacheDir: cacheDir, NoPrune: noPrune}).Load(t.Context(), cmd, nil)
		if err != nil {
			t.Fatal(err)
		}
		keys = append(keys, key)
	}
	if keys[0] == keys[1] {
		t.Error("NoPrune gave the unit of the pruned text")
	}
}

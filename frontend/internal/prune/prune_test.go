package prune

import (
	"strings"
	"testing"

	"omplint/frontend/internal/align"
	"omplint/frontend/internal/lex"
	"omplint/internal/ir"
)

func piecesOf(system, user string) []align.Piece {
	return []align.Piece{{Kind: align.System, Text: system}, {Kind: align.Code, Tokens: lex.Split(user, ir.Span{})}}
}

func squeezed(text string) string { return strings.Join(strings.Fields(text), "") }

func TestWhatIsKept(t *testing.T) {
	for name, c := range map[string]struct{ system, user, want string }{
		"closure": {
			"typedef int a; typedef a (*b)(long); typedef int c; extern b f(void) __attribute__((pure)), g(c); int h(void);",
			"f", "typedef int a; typedef a (*b)(long); typedef int c; extern b f(void) __attribute__((pure)), g(c);",
		},
		"enumerators": {"enum { X = 1, Y }; enum class E { Z };", "Y Z", "enum { X = 1, Y };"},
		"members": {
			"namespace std { struct S { int data; typedef int unused; S(int x) : data{x} {} virtual void v() {} " +
				"void used() const { helper(); } void idle(); };void used(); }",
			"S().used()", "namespace std { struct S { int data; S(int x); virtual void v(); void used() const; }; }",
		},
		"inline functions outside the standard library": {
			"inline int a() { return 1; } int b() { return 2; } struct S { int c() { return a(); } };",
			"b S c", "inline int a() { return 1; } int b(); struct S { int c() { return a(); } };",
		},
		"instances that a third party's library defines": {
			"template <class T> struct A {}; template <class T> struct B {}; extern template struct A<int>; extern template struct B<int>;",
			"A", "template <class T> struct A {}; extern template struct A<int>;",
		},
		"bodies that give a constant or a type": {
			"namespace std { constexpr int c() { return 1'0; } auto d() { return '}'; } auto e() -> int { return R\"(\")\"[0]; } }",
			"c d e", "namespace std { constexpr int c() { return 1'0; } auto d() { return '}'; } auto e() -> int; }",
		},
		"templates outside the standard library": {
			"template <class F> void run(F f) { f(); } namespace std { template <class F> void run(F f) { f(); } }",
			"run", "template <class F> void run(F f) { f(); } namespace std { template <class F> void run(F f); }",
		},
		"guards": {
			"namespace std { template <class T> struct A; template <class T> struct B; template <class T> struct H; " +
				"template <class T> struct H<A<T>> {}; template <class T> struct H<B<T>> {}; " +
				"template <class T> T abs(const B<T> &); template <class T> bool operator<(A<T>, A<T>); extern template struct A<int>; }",
			"A H abs", "namespace std { template <class T> struct A; template <class T> struct H; template <class T> struct H<A<T>> {}; " +
				"template <class T> bool operator<(A<T>, A<T>); }",
		},
		"requires": {
			"namespace std { template <class T> void f(T) requires requires (T t) { t.x; } { g(); } int g(); }",
			"f", "namespace std { template <class T> void f(T) requires requires (T t) { t.x; }; }",
		},
		"attributes and braces in a function's head": {
			"namespace std { auto f [[nodiscard]] (int) -> A<B{}> { return {}; } int g(); }",
			"f", "namespace std { auto f [[nodiscard]] (int) -> A<B{}>; }",
		},
		"a function that returns an array's reference": {
			"struct S { int d[2]; int (&all())[2] { return d; } };", "S", "struct S { int d[2]; int (&all())[2] { return d; } };",
		},
		"friends that convert an argument": {
			"namespace std { struct Zero {}; struct Order { friend bool operator<(Order, Zero) { return true; } }; }",
			"Order", "namespace std { struct Zero {}; struct Order { friend bool operator<(Order, Zero) {} }; }",
		},
		"no tuple for unique_ptr": {
			"namespace std { template <class... T> class tuple {}; template <class pointer, class _Dp> class __uniq_ptr_impl { " +
				"constexpr __uniq_ptr_impl(pointer p) : _M_t(p, _Dp()) {} tuple<pointer, _Dp>  _M_t; }; }",
			"__uniq_ptr_impl", "namespace std { template <class pointer, class _Dp> class __uniq_ptr_impl { " +
				"constexpr __uniq_ptr_impl(pointer p); [[__no_unique_address__]] _Dp _M_d; pointer _M_t; }; }",
		},
		"literals and layout": {
			"#pragma pack(1)\nint operator\"\"ms(unsigned long long); int operator\"\"h(unsigned long long);",
			"5ms h", "#pragma pack(1)\nint operator\"\"ms(unsigned long long);",
		},
	} {
		if got, _, ok := System(piecesOf(c.system, c.user), true); !ok || squeezed(got[0].Text) != squeezed(c.want) {
			t.Errorf("%s: got %v and\n%s", name, ok, got[0].Text)
		}
	}
}

func TestNestedTagsAreGlobalInC(t *testing.T) {
	const system = "struct outer { struct inner { enum { DEEP } e; } i; };"
	for _, user := range []string{"struct inner x;", "DEEP"} {
		if got, _, _ := System(piecesOf(system, user), false); squeezed(got[0].Text) != squeezed(system) {
			t.Errorf("%s: got %q", user, got[0].Text)
		}
	}
}

func TestTextWithinTheUsersDeclarationStays(t *testing.T) {
	pieces := append(piecesOf("", "struct S {")[1:], piecesOf("int field;", "};")...)
	if got, _, ok := System(pieces, true); !ok || got[1].Text != "int field;" {
		t.Errorf("got %v and %q", ok, got[1].Text)
	}
	if _, _, ok := System(piecesOf("int table[] = { 1,", "2 };"), true); ok {
		t.Error("half a declaration was accepted")
	}
}

// A selection that suits an edit promises the same text as pruning anew.
func FuzzSelection(f *testing.F) {
	const system = "namespace std { struct A { int f(); int g() { return 1; } }; template <class T> struct B {}; int operator+(A, A); A h(B<int>); }"
	f.Add(system, "A x; x.f();", "A y; y.f(); y.f();")
	f.Add(system, "A x;", "A x; x.g();")
	f.Add(system, "h(B)", "h(A)")
	f.Fuzz(func(t *testing.T, system, before, after string) {
		old, selection, ok := System(piecesOf(system, before), true)
		if fresh, _, _ := System(piecesOf(system, after), true); ok && selection.Suits(piecesOf(old[0].Text, after)) && fresh[0].Text != old[0].Text {
			t.Fatalf("got %q, but anew %q", old[0].Text, fresh[0].Text)
		}
	})
}

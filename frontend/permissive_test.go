package frontend_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

const permissiveStart = `#include <stdlib.h>
#include <string.h>
#include <iostream>
#include <vector>
#define NEW(n) malloc(8 * (n))
enum E { A, B };
struct S { S(double *); void set(int, double *); void set(); };
void two(double *, int, char *); void count(long); void keep(void *);
`

// Each of these is an error in g++ without -fpermissive, and none with it.
func TestPermissive(t *testing.T) {
	for name, code := range map[string]string{
		"from void":   "double *f() { double *a = NEW(1), *b[] = {NEW(2)}; a = true ? NEW(3) : NEW(4); return realloc(a, 8); }",
		"from const":  "void f(const char *c) { char *d = c; d = strchr(c, 'a'); }",
		"numbers":     "void f(double *a, unsigned *u) { long n = a; E e = 1; e = 0; int *i = u; count(a); }",
		"arguments":   "void f(void *v, const char *c) { two(v, abs(div(1, 2).rem), c); S s(v); s.set(1, v); delete new S(v); keep(f); }",
		"nested":      "void f(void *v, const char *c) { double *a = memcpy(c, v, 1); }",
		"instances":   "template <class T> T *make() { T *p = NEW(1); return p; } void f() { make<int>(); make<float>(); }",
		"lookup":      "template <class T> struct Base { void g(T); }; template <class T> struct D : Base<T> { void h() { g(1); } }; void f() { D<int>().h(); }",
		"with switch": "struct Q { void Q::q(); }; int f(void *v) { std::vector<int> w(1); std::cout << w[0]; double *a = v; return (int)a; }",
	} {
		t.Run(name, func(t *testing.T) {
			text := permissiveStart + code + "\nvoid kernel(double *a) {\n#pragma omp target map(a[0:1])\n  { double *b = (void *)a; }\n}\n"
			directives := directivesOf(parse(t, "a.cpp", text, "-fpermissive"))
			if len(directives) != 1 || !strings.Contains(cut(text, directives[0].Span), "omp target map(a[0:1])") {
				t.Errorf("got the directives %v", directives)
			}
		})
	}
}

func TestPermissiveGivesTheCodeOfACast(t *testing.T) {
	const text = "#include <stdlib.h>\ndouble f(int n) { double *a = %s malloc(n); a[1] = 2; return a[1]; }\n"
	implicit := parse(t, "a.cpp", strings.Replace(text, "%s", "", 1), "-fpermissive")
	explicit := parse(t, "a.cpp", strings.Replace(text, "%s", "(double *)", 1))
	instructionsOf := func(unit *ir.Unit) string {
		var printed strings.Builder
		if err := ir.Print(&printed, unit); err != nil {
			t.Fatal(err)
		}
		return regexp.MustCompile(`@\d+:\d+`).ReplaceAllString(strings.ReplaceAll(printed.String(), unit.Path, ""), "")
	}
	if got, want := instructionsOf(implicit), instructionsOf(explicit); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestPermissiveFailures(t *testing.T) {
	for _, c := range []struct {
		flag, remedy string
		line         int32
	}{{"-fno-permissive", "-D, -I", 1}, {"-fpermissive", "without that flag", 2}} {
		path := write(t, filepath.Join(t.TempDir(), "a.cpp"), "int *f(void *v) { return v; }\nstruct S { void g(); void h() const { g(); } };\n")
		_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path, Args: []string{"-fpermissive", c.flag}}, nil)
		if failure := failureOf(t, err); failure.Span.Line != c.line || !strings.Contains(failure.Remedy, c.remedy) {
			t.Errorf("%s: got %v", c.flag, failure)
		}
	}
}

// GCC 14 needs -fpermissive for these, and older versions do not.
func TestOldC(t *testing.T) {
	unit := parse(t, "a.c", "f(x) double *x; { int *p = x; long n = p; p = n; undeclared(1); return; }\nvoid g(void) { static y; return 1; }\n")
	if got := strings.Join(functionsOf(unit), " "); got != "f g" {
		t.Errorf("got the functions %s", got)
	}
}

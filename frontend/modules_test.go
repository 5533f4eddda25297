package frontend_test

import (
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

const heatModule = `module;
#include <coroutine>
#include <vector>
#define EXPORT export
export module heat.rod;
#define COPY(a) _Pragma("omp target update to(a[0:1])")
export void plain(int *a) { COPY(a) }
export {
  void grouped(int *a) { COPY(a) }
#include <exported.h>
}
export namespace rod { void spaced(int *a) { COPY(a) } }
namespace rod { EXPORT inline void inner(int *a) { COPY(a) } }
export class Rod { void method(int *a) { COPY(a) } };
export template <class T> concept Small = sizeof(T) < 8;
export template <Small T> void generic(T *a) { COPY(a) }
export extern "C" { void linked(int *a) { COPY(a) } }
void hidden(int *a) { COPY(a) std::vector<int> v(fromSystem()); generic(v.data()); }
export void late(int *a);
module :private;
void late(int *a) { COPY(a) }
`

func offloading(unit *ir.Unit) (names []string) {
	for _, f := range unit.Functions {
		if len(directivesOf(&ir.Unit{Functions: []*ir.Function{f}})) > 0 {
			names = append(names, f.Callee.Name)
		}
	}
	slices.Sort(names)
	return names
}

func TestFunctionsOfAModuleUnitAreLowered(t *testing.T) {
	system := t.TempDir()
	write(t, system+"/exported.h", "export { int fromSystem(); }\n")
	want := []string{"Rod::method", "generic", "grouped", "hidden", "late", "linked", "plain", "rod::inner", "rod::spaced"}
	whole := open(t, frontend.Options{NoPrune: true})
	for name, args := range map[string]string{
		"heat.cppm": "", "heat.ixx": "-std=c++23", "heat.cpp": "", "heat.h": "-x c++-module",
		"heat.mpp": "-std=gnu++20 -MD -MT a.o -MF a.d -fmodules-ts -fmodule-mapper=a.modmap -MD -fdeps-format=p1689r5 -x c++ -o a.o -c",
		"heat.ccm": "-std=gnu++20 -x c++-module -fmodule-output=heat.pcm -fmodule-file=other=other.pcm",
	} {
		cmd := frontend.Command{File: write(t, t.TempDir()+"/"+name, heatModule), Args: append(strings.Fields(args), "-isystem", system)}
		for _, f := range []*frontend.Frontend{sharedFrontend(t), whole} {
			if unit, err := f.Parse(t.Context(), cmd, nil); err != nil {
				t.Errorf("%s: %v", name, err)
			} else if got := offloading(unit); !slices.Equal(got, want) {
				t.Errorf("%s: got %q", name, got)
			}
		}
	}
}

func TestUnitsThatNeedNoInterfaceParse(t *testing.T) {
	const f = "void f(int *a) {\n#pragma omp target update to(a[0:1])\n}\n"
	for text, standard := range map[string]string{
		"export module heat:rod;\nexport " + f:                               "-std=c++20",
		"module heat:rod;\n" + f:                                             "-std=c++20",
		"module;\n#include <cstdio>\nexport module heat;\nexport " + f:       "-std=c++17",
		"#if 1\nexport module heat;\n#endif\nexport consteval void g();" + f: "",
		// Before C++20 these words are names, and so is "concept".
		"struct import {}; struct module {};\nimport a;\nmodule b;\nint concept;\n" + f:                   "",
		"struct { int\nmodule : 2; }\nmodule;\nint concept;\nvoid g() {\nmodule;\nmodule: return;\n}" + f: "",
	} {
		if got := offloading(parse(t, "a.cpp", text, standard)); !slices.Equal(got, []string{"f"}) {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func TestNeedOfACompiledInterfaceIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"#include <cstdio>\nimport heat;\n":                "imports 'heat'",
		"\nimport std.compat;\nstd::string s;\n":           "imports 'std.compat'",
		"export module heat;\nexport import :rod;\n":       "imports ':rod'",
		"\nexport module heat; import rod [[maybe]];\n":    "imports 'rod'",
		"module heat:rod;\nimport mesh;\n":                 "imports 'mesh'",
		"\nmodule heat;\nvoid step() { solve(); }\n":       "implements the module 'heat'",
		"module;\nmodule heat.rod;\n":                      "implements the module 'heat.rod'",
		"\nimport <vector>;\nstd::vector<int> v;\n":        "header unit <vector>",
		"export module heat;\nexport import \"gone.h\";\n": `header unit "gone.h"`,
	} {
		for _, standard := range []string{"", "-std=c++17", "-std=c++20"} {
			path := write(t, t.TempDir()+"/a.cpp", text)
			_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path, Args: []string{standard}}, nil)
			if f := failureOf(t, err); f.Kind != frontend.Unsupported || f.Span.Line != 2 || !strings.Contains(f.Cause, cause) || !strings.Contains(f.Cause, "C++20 modules") {
				t.Errorf("%q with %q: got kind %d and %v", text, standard, f.Kind, err)
			}
		}
	}
}

func TestEditThatMakesAModuleUnitChangesTheStandard(t *testing.T) {
	const body = "\nvoid f(int *a) {\n#if __cplusplus > 201703\n#pragma omp target update to(a[0:1])\n#endif\n}\n"
	f, path := open(t, frontend.Options{Editor: true}), t.TempDir()+"/a.cpp"
	for _, head := range []string{"", "export module heat;", "export module heat; export", ""} {
		unit, err := f.Parse(t.Context(), frontend.Command{File: path}, frontend.Overlay{path: []byte(head + body)})
		if err != nil {
			t.Fatal(err)
		}
		if got := offloading(unit); (got != nil) != (head != "") {
			t.Errorf("after %q: got %q", head, got)
		}
	}
}

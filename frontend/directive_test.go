package frontend_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/internal/ir"
)

// outline spells each directive as its name and list items, with the number of stores in its body.
func outline(unit *ir.Unit) []string {
	var lines []string
	for _, d := range directivesOf(unit) {
		line := d.Name
		for _, c := range d.Clauses {
			for _, item := range c.Items {
				line += fmt.Sprintf(" %s:%s", item.Text, item.Type.Name)
			}
		}
		if stores := 0; d.Body != nil {
			d.Body.Instrs(func(instr ir.Instr) {
				if _, ok := instr.(*ir.Store); ok {
					stores++
				}
			})
			line += fmt.Sprintf(" {%d}", stores)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestMarkers(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"body of an if.c": {
			"void f(int c, int x) { if (c)\n#pragma omp target map(x)\n x = 1; else { x = 2; x = 3; } }",
			[]string{"target x:int {1}"},
		},
		"stacked with loop hints.c": {
			"void f(float *a) {\n#pragma omp target map(a[:4])\n#pragma unroll\n#pragma omp tile sizes(2)\n#pragma omp teams loop\nfor (;;) *a = 1; }",
			[]string{"target a[:4]:float {1}", "teams loop {1}"},
		},
		"sections.c": {
			"void f(int x) {\n#pragma omp sections\n{\n#pragma omp section\nint y = 1; x = y;\n#pragma omp section\nx = 3;\n}\nx = 4; }",
			[]string{"sections {3}", "section {2}", "section {1}"},
		},
		"iterators.c": {
			"void f(char **p, int n) {\n#pragma omp target enter_data map(iterator(i = 0:n), to: p[i][:n]) " +
				"depend(iterator(long i = 1:n:2), in: p[i]) depend(out: omp_all_memory)\n}",
			[]string{"target enter data p[i][:n]:char p[i]:char *"},
		},
		"shaping.c": {
			"void f(double *p, int n) {\n#pragma omp target update to((([n][4])p)[0:n][1]) from(([n])p)\n}",
			[]string{"target update (([n][4])p)[0:n][1]:double ([n])p:double"},
		},
		"template.cpp": {
			"template <class T> struct S { T *p; void put(int n) {\n#pragma omp target update to(p[:n], this->p)\n} };\n" +
				"void f() { S<short>().put(1); }",
			[]string{"target update p[:n]:short this->p:short *"},
		},
		"lambda.cpp": {
			"void f(long *p) { [=] {\n#pragma omp target update to(p[0::2])\n}(); }",
			[]string{"target update p[0::2]:long"},
		},
		"attributes.cpp": {
			"void f(int x, bool c) { if (c) [[omp::directive(target update to(x))]]; else x = 0;\n" +
				"[[omp::sequence(directive(target, map(x)), omp::directive(parallel))]] x = 1;\n" +
				"[[using omp: directive(task)]] { x = 2; x = 3; } }",
			[]string{"target update x:int", "target x:int {1}", "parallel {1}", "task {2}"},
		},
		"metadirective.c": {
			"void f(int x) {\n#pragma omp metadirective when(user={condition(x > 1)}: target map(x)) otherwise(parallel)\nx = 1;\n" +
				"#pragma omp begin metadirective when(device={kind(nohost)}: teams) when(construct={target}:)\nx = 2; x = 3;\n" +
				"#pragma omp end metadirective\n}",
			[]string{"target x:int {1}", "parallel {1}", "teams {2}"},
		},
		"unknown.c": {
			"#pragma omp frobnicate(1 2)\nvoid f(int x) {\n#pragma omp target ompx_bare novel(a b c) map(x);\nx = 1; }",
			[]string{"target x:int {1}"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := outline(parse(t, name, c.text+"\n")); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestDeclareTarget(t *testing.T) {
	unit := parse(t, "a.cpp", `
int listed, entered, linked[4], host, plain;
void twice(int); void twice(long);
#pragma omp declare target(listed)
#pragma omp declare target enter(entered, twice) link(linked[0:4])
#pragma omp declare target to(host) device_type(host)
#pragma omp begin declare target
int outer;
#pragma omp declare target
int inner;
#pragma omp end declare target
int after;
#pragma omp end declare target
int attributed [[omp::decl(declare target)]];
int last;
#pragma omp threadprivate(last)
`)
	var got []string
	for _, g := range unit.Globals {
		if g.Linkage != ir.HostOnly {
			got = append(got, fmt.Sprint(g.Name, g.Linkage == ir.DeclareLink))
		}
	}
	slices.Sort(got)
	want := "afterfalse attributedfalse enteredfalse innerfalse linkedtrue listedfalse outerfalse"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMappersInEveryScope(t *testing.T) {
	const text = `struct V { int n; double *p; };
#pragma omp declare mapper(struct V v) map(v, v.p[0:v.n])
void f(struct V w) {
#pragma omp declare mapper(count: struct V v) map(v.n)
#pragma omp target update to(mapper(count): w)
}
`
	for _, name := range []string{"a.c", "a.cpp"} {
		var names []string
		for _, m := range parse(t, name, text).Mappers {
			names = append(names, m.Name)
		}
		if slices.Sort(names); !slices.Equal(names, []string{"", "count"}) {
			t.Errorf("%s: got the mappers %q", name, names)
		}
	}
}

func TestVariants(t *testing.T) {
	unit := parse(t, "a.c", `
void fast(int *p);
#pragma omp declare variant(fast) match(construct={dispatch}) adjust_args(need_device_ptr: p)
void copy(int *p);
int where(void) { return 0; }
#pragma omp begin declare variant match(device={kind(nohost)})
int where(void) { return 1; }
#pragma omp end declare variant
#pragma omp begin declare variant match(device={arch(nvptx64)})
int where(void) { return __a_builtin_of_another_processor; }
#pragma omp end declare variant
`)
	if len(unit.Variants) != 2 {
		t.Fatalf("got %d variants, want 2", len(unit.Variants))
	}
	if v := unit.Variants[0]; v.Callee.Name != "fast" || v.Context != ir.InDispatch || !slices.Equal(v.DevicePointers, []int{0}) {
		t.Errorf("got %+v for declare variant", v)
	}
	if v := unit.Variants[1]; v.Base != unit.Functions[slices.Index(functionsOf(unit), "where")].Callee.ID || v.Context != ir.OnDevice {
		t.Errorf("got %+v for begin declare variant", v)
	}
}

func TestRequires(t *testing.T) {
	for clause, want := range map[string]bool{"unified_shared_memory": true, "self_maps": true, "unified_address": false} {
		if got := parse(t, "a.c", "#pragma omp requires "+clause+"\n").Build.UnifiedMemory; got != want {
			t.Errorf("%s: UnifiedMemory is %v", clause, got)
		}
	}
}

func TestFallbackHeadersYieldToRealOnes(t *testing.T) {
	const text = "#include <mpi.h>\n#include <omp.h>\nvoid f(double *p) { MPI_Request r; " +
		"MPI_Isend(p, 1, MPI_DOUBLE, 0, 0, MPI_COMM_WORLD, &r); omp_target_free(omp_target_alloc(8, 0), 0); }\n"
	parse(t, "a.c", text)
	parse(t, "a.cpp", text)
	real := t.TempDir()
	write(t, real+"/mpi.h", "enum { from_the_real_one };\n")
	parse(t, "a.c", "#include <mpi.h>\nint x = from_the_real_one;\n", "-isystem", real)
}

func TestIntelsAllocatorsAreDeclaredForItsCompilerOnly(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "a.cpp"), "#include <omp.h>\nvoid *f() { return omp_target_alloc_shared(8, 0); }\n")
	for compiler, declared := range map[string]bool{"icpx": true, "clang++": false} {
		_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path, Compiler: compiler}, nil)
		if (err == nil) != declared {
			t.Errorf("%s: got %v", compiler, err)
		}
	}
}

func TestStandardLibraryStillInstantiatesTheUsersTemplates(t *testing.T) {
	names := functionsOf(parse(t, "a.cpp", `
#include <algorithm>
#include <memory>
#include <vector>
#define CLASS(Name) template <class T> struct Name { T x; \
  Name(T) { _Pragma("omp target enter data map(to: x)") } ~Name() { _Pragma("omp target exit data map(from: x)") } };
CLASS(Unique) CLASS(Shared) CLASS(Element)
void f(int *p) {
  auto unique = std::make_unique<Unique<int>>(1);
  auto shared = std::make_shared<Shared<int>>(1);
  std::vector<Element<int>> elements;
  elements.emplace_back(1);
  struct Local { int x; };
  std::vector<Local> locals(2);
  std::sort(p, p + 2, [](int a, int b) { return a < b; });
}
`))
	for _, class := range []string{"Unique", "Shared", "Element"} {
		if !slices.Contains(names, class+"::"+class) || !slices.Contains(names, class+"::~"+class) {
			t.Errorf("%s lacks its constructor or destructor among %q", class, names)
		}
	}
}

func TestUniquePointersKeepTheirSizes(t *testing.T) {
	for _, standard := range []string{"-std=c++11", "-std=c++2b"} {
		unit := parse(t, "a.cpp", `
#include <memory>
struct Counting { int count; void operator()(int *) {} };
std::unique_ptr<int[]> plain;
std::unique_ptr<int, Counting> counting;
std::unique_ptr<int, void (*)(int *)> function(nullptr, nullptr);
bool any() { return plain || counting || function; }
`, standard)
		sizes := map[string]int64{}
		for _, g := range unit.Globals {
			sizes[g.Name] = g.Type.Size
		}
		if sizes["plain"] != 8 || sizes["counting"] != 16 || sizes["function"] != 16 {
			t.Errorf("%s: the sizes are %v", standard, sizes)
		}
	}
}

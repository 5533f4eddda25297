package frontend_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/frontend"
	"omplint/frontend/internal/acc"
	"omplint/internal/ir"
)

func TestOpenACCMarkers(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want []string
	}{
		"stacked with hints.c": {
			"void f(float *a) {\n#pragma acc parallel copy(a[:4])\n#pragma acc loop gang\n#pragma unroll\nfor (;;)\n#pragma acc cache(a[0:1])\n*a = 1; }",
			[]string{"parallel a[:4]:float {1}", "loop {1}"},
		},
		"after if and label.c": {
			"void f(int c, int x) { if (c)\n#pragma acc update self(x)\nelse\n#pragma acc init\nlast:\n#pragma acc wait\n}",
			[]string{"update x:int", "wait"},
		},
		"constructor.cpp": {
			"template <class T> struct S { T *p; int n; S() : n(1) {\n#pragma acc enter data copyin(this) create(p[:n])\n" +
				"[=] {\n#pragma acc update device(this[0:1], n)\n}(); } };\nS<short> s;",
			[]string{"enter data this:S<short> p[:n]:short", "update this[0:1]:S<short> n:int"},
		},
		"subscript operator.cpp": {
			"struct V { long &operator[](int); };\nvoid f(V &v) {\n#pragma acc data copy(v[0:3]) default(present)\n{} }",
			[]string{"data v[0:3]:long {0}"},
		},
		"macros.c": {
			"#define N 4\n#define IN(p) copyin(p[0:N])\n#define LOOP parallel loop\n#define ACC(...) _Pragma(#__VA_ARGS__)\n" +
				"#define copy(to, from) ((to) = (from))\n#define create(x) pcreate(x)\n#define data (*the_data)\n" +
				"void f(float *a, int x, int y) {\n#pragma acc data IN(a) copy(x) create(y)\nACC(acc LOOP present(a[:N]))\nfor (;;) copy(x, y);\n" +
				"#undef N\n#define N 5\n_Pragma(\"acc update self(a[0:N])\") }",
			[]string{"data a[0:4]:float x:int y:int {1}", "parallel loop a[:4]:float {1}", "update a[0:5]:float"},
		},
		"declare in each scope.cpp": {
			"extern \"C\" { int g;\n#pragma acc declare create(g)\n}\n" +
				"template <class T = int> struct alignas(8) S { static int k;\n#pragma acc declare create(k)\n};\n" +
				"template <class T> struct S<T> *f(T x) {\n#pragma acc declare copyin(x)\nreturn 0; }\n" +
				"void h() { f('a'); }",
			[]string{"declare x:char", "declare x:char"},
		},
		"restrict.cpp": {
			"void f(float *restrict *restrict m, const int *const restrict n) {\n#pragma acc update self(m[0:*n])\n}",
			[]string{"update m[0:*n]:float *__restrict"},
		},
		"restrict as a name.cpp": {
			"void f(int restrict) { restrict = 2 * restrict * 3;\n#pragma acc update self(restrict)\n}",
			[]string{"update restrict:int"},
		},
		"own routine.c": {
			"void acc_wait(int q) {}\nvoid acc_delete(void *, unsigned long);\nvoid f(int *p) { acc_wait(1); acc_delete(p, 4); }",
			[]string{"acc_delete p:int"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if got := outline(parse(t, name, c.text+"\n", "-fopenacc")); !slices.Equal(got, c.want) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}

func TestOpenACCItemsKeepTheirColumns(t *testing.T) {
	const text = "#define N 4\r\n#define ACC(x) _Pragma(#x)\r\nvoid f(int *a, int *b) {\r\n" +
		"  #pragma acc enter data copyin(a[0:N], \\\r\n /* too */ b[ : 2 * N])\r\n  ACC(acc update self(a[1:N]))\r\n}\r\n"
	var got []string
	for _, d := range directivesOf(parse(t, "a.c", text, "-fopenacc")) {
		for _, item := range d.Clauses[0].Items {
			got = append(got, cut(text, item.Span)+" "+cut(text, item.Dims[0].LengthSpan))
		}
	}
	if want := []string{"a[0:N] N", "b[ : 2 * N] 2 * N", "a[1:N] N"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOpenACCElementDependsOnTheCompiler(t *testing.T) {
	const text = "void f(int *a, int **rows, int n) {\n#pragma acc update self(a[n], a[0], rows[n])\n}\n"
	for flag, want := range map[string][]bool{"-fopenacc": {true, true, true}, "-acc": {false, true, true}} {
		var got []bool
		for _, item := range directivesOf(parse(t, "a.c", text, flag))[0].Clauses[0].Items {
			_, hasLength := item.Dims[0].Length.(*ir.Const)
			got = append(got, hasLength)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: the lengths that are known are %v, want %v", flag, got, want)
		}
	}
}

func TestOpenACCInSystemHeaders(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "openacc.h"), "#error not omplint's\n")
	write(t, filepath.Join(dir, "vendor.h"), "#include <openacc.h>\ninline void by_call(int *p) { acc_copyin(p, 4); }\n"+
		"inline void by_pragma(int *p) {\n#pragma acc enter data copyin(p[0:1])\n}\ninline void on_host(int *p) { *p = 0; }\n")
	unit := parse(t, "a.cpp", "#include <vendor.h>\nvoid f(int *p) { by_call(p); by_pragma(p); on_host(p); }\n", "-fopenacc", "-isystem", dir)
	var mayMap []string
	unit.Functions[0].Body.Instrs(func(instr ir.Instr) {
		if call, ok := instr.(*ir.Call); ok && !call.Callee.System {
			mayMap = append(mayMap, call.Callee.Name)
		}
	})
	if want := []string{"by_call", "by_pragma"}; !slices.Equal(mayMap, want) {
		t.Errorf("got %q, want %q", mayMap, want)
	}
}

func TestOpenACCFaultsFail(t *testing.T) {
	for text, want := range map[string]string{
		"update self(x":       "no matching",
		"update self(absent)": "absent",
		"declare copy(gone)":  "gone",
	} {
		path := write(t, filepath.Join(t.TempDir(), "a.c"), "void f(int x) {\n#pragma acc "+text+"\n}\n")
		_, err := sharedFrontend(t).Parse(t.Context(), frontend.Command{File: path, Args: []string{"-fopenacc"}}, nil)
		if failure := failureOf(t, err); failure.Span.Line != 2 || !strings.Contains(failure.Cause, want) {
			t.Errorf("%s: got %v", text, failure)
		}
	}
}

func TestOpenACCHeaderDeclaresEachRoutine(t *testing.T) {
	var text strings.Builder
	text.WriteString("#include <openacc.h>\n#include <accel.h>\n#include <accelmath.h>\n#if __has_include(<acc_prof.h>)\n#include <acc_prof.h>\nauto hook = acc_prof_register;\n#endif\n")
	fmt.Fprintf(&text, "static_assert(acc_device_host == %d && acc_async_noval == %d && acc_async_sync == %d && acc_async_default == %d);\n",
		acc.DeviceHost, ir.AsyncNoValue, ir.AsyncSync, ir.AsyncDefault)
	text.WriteString("void f(void **p, acc_device_t type) {\n")
	for name, routine := range acc.Routines {
		var args []string
		for _, operand := range routine.Operands {
			if operand.Takes != acc.Nothing {
				args = append(args, map[acc.Arguments]string{acc.Bytes: "p, 8", acc.Pointer: "p", acc.Number: "1", acc.DeviceType: "type"}[operand.Takes])
			}
		}
		fmt.Fprintf(&text, "%s(%s);\n", name, strings.Join(args, ", "))
	}
	text.WriteString("}\n")
	if unit := parse(t, "a.cpp", text.String(), "-fopenacc"); len(directivesOf(unit)) != len(acc.Routines) || !unit.Offloads() {
		t.Errorf("got %d directives for %d routines", len(directivesOf(unit)), len(acc.Routines))
	}
	if unit := parse(t, "a.cpp", text.String(), "-fopenmp"); len(directivesOf(unit)) != 0 || unit.Offloads() {
		t.Error("the routines stand for directives although OpenACC is off")
	}
}

func TestOpenACCPragmasThatCompilersDrop(t *testing.T) {
	type row struct {
		state       ir.PragmaState
		name, fault string
	}
	none := row{}
	cases := []struct {
		pragma string
		want   row
	}{
		{"parallel loop", row{ir.MissingOmp, "parallel loop", "parallel"}},
		{"kernels", row{ir.MissingOmp, "kernels", "kernels"}},
		{"enter data copyin(a)", row{ir.MissingOmp, "enter data", "enter"}},
		{"update self(a)", row{ir.MissingOmp, "update", "update"}},
		{"openacc data copy(a)", row{ir.MisspeltOmp, "data", "openacc"}},
		{"ac kernels", row{ir.MisspeltOmp, "kernels", "ac"}},
		{"ACC parallel", row{ir.MisspeltOmp, "parallel", "ACC"}},
		{"acc paralel loop", row{ir.MisspeltTarget, "parallel", "paralel"}},
		{"acc kernel", row{ir.MisspeltTarget, "kernels", "kernel"}},
		{"acc enter_data create(a)", row{ir.MisspeltTarget, "enter data", "enter_data"}},
		{"acc host data use_device(a)", row{ir.MisspeltTarget, "host_data", "host data"}},
		{"acc wiat", row{ir.MisspeltTarget, "wait", "wiat"}},
		{"acc copyout(a)", row{ir.MisspeltTarget, "", "copyout"}},
		{"acc enter data copyin(a) // first \\\n create(a)", row{ir.CutOff, "enter data", `\`}},
		{"acc end data", none}, {"acc loops", none}, {"parallel always", none}, {"loop count(4)", none}, {"data align 8", none},
		{"gcc parallel", none}, {"ACCEL parallel", none}, {"ACCEL kernel", none},
	}
	text := "void f(int a) {\n"
	var lines []int32
	for _, c := range cases {
		lines = append(lines, int32(strings.Count(text, "\n")+1))
		text += "#pragma " + c.pragma + "\n;\n"
	}
	got := map[int32]row{}
	for _, p := range parse(t, "a.c", text+"}\n", "-fopenacc").Pragmas {
		if p.Offload && p.Model == ir.OpenACC {
			got[p.Span.Line] = row{p.State, p.Name, cut(text, p.Fault)}
		}
	}
	for i, c := range cases {
		if got[lines[i]] != c.want {
			t.Errorf("%s: got %+v, want %+v", c.pragma, got[lines[i]], c.want)
		}
	}
}

func TestBothModels(t *testing.T) {
	for pragmas, want := range map[string]string{
		"omp parallel for; acc parallel loop":           "stacks: acc",
		"acc kernels; omp parallel":                     "stacks: acc",
		"acc data copy(x); omp target data map(x)":      "stacks: acc",
		"omp target update to(x); acc update device(x)": "stacks: acc",
		"omp task; acc parallel loop":                   "omp acc",
		"acc data copy(x); omp parallel for":            "acc omp",
		"acc wait; omp target teams loop":               "acc omp",
	} {
		unit := parse(t, "a.c", "void f(int x) {\n#pragma "+strings.ReplaceAll(pragmas, ";", "\n#pragma")+"\nfor (;;);\n}\n", "-fopenacc", "-fopenmp")
		var got []string
		if unit.StacksModels {
			got = append(got, "stacks:")
		}
		for _, d := range directivesOf(unit) {
			got = append(got, d.Model.Sentinel())
		}
		isInactive := func(p ir.Pragma) bool { return p.Model == ir.OpenMP && p.State == ir.Inactive }
		if strings.Join(got, " ") != want || slices.ContainsFunc(unit.Pragmas, isInactive) != unit.StacksModels {
			t.Errorf("%s: got %q and %+v, want %q", pragmas, got, unit.Pragmas, want)
		}
	}
}

package mutate

import (
	"context"
	"os"
	"slices"
	"strings"
	"testing"

	"omplint/internal/oracle/lint"
)

func TestMutations(t *testing.T) {
	for _, test := range []struct {
		directive string
		want      []string
	}{
		{"target map(tofrom: a[0:n])", []string{
			"target", "target map(to: a[0:n])", "target map(from: a[0:n])",
			"target map(tofrom: a[0:(n)-1])", "target map(tofrom: a[0:(n)/2])", "target map(tofrom: a[1:n])",
		}},
		{"target map(a, b)", []string{"target", "target map(b)", "target map(a)", "target map(to: a, b)", "target map(from: a, b)"}},
		{"target update from(ns::x)", []string{"", "target update to(ns::x)"}},
		{"target exit data map(always, from: x)", []string{"", "target exit data map(from: x)", "target exit data map(always, release: x)"}},
		{"target enter data map(alloc: rows[i][k:f(1, 2)])", []string{
			"", "target enter data map(alloc: rows[i][k:(f(1, 2))-1])", "target enter data map(alloc: rows[i][k:(f(1, 2))/2])",
			"target enter data map(alloc: rows[i][(k)+1:f(1, 2)])",
		}},
		{"target nowait depend(in: a) num_teams(4) // map(to: b)", []string{"target nowait num_teams(4) // map(to: b)"}},
		{"taskwait", []string{""}},
		{"parallel for reduction(+: sum)", nil},
		{"target map(to: a[0:n", nil},
	} {
		source := "#pragma omp " + test.directive + "\n"
		var got []string
		for _, m := range openMPMutations(source) {
			got = append(got, strings.TrimPrefix(strings.Join(strings.Fields(m.Apply(source)), " "), "#pragma omp "))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s:\n got %q\nwant %q", test.directive, got, test.want)
		}
	}
}

func TestMutationsMoveNoLine(t *testing.T) {
	const source = "/* é\n#pragma omp taskwait\n*/\n  #pragma omp target data map(to: a, \\\r\n b[0: \\\n n]) \\\n map(from: c)\n{ body(); }\n"
	mutations := openMPMutations(source)
	if len(mutations) == 0 {
		t.Fatal("no mutations")
	}
	for _, m := range mutations {
		lines := strings.Split(m.Apply(source), "\n")
		if m.Line != 4 || len(lines) != 9 || lines[7] != "{ body(); }" || strings.HasSuffix(lines[6], "\\") {
			t.Errorf("line %d, %s: %q", m.Line, m, lines)
		}
	}
}

func TestMutationsOfMacros(t *testing.T) {
	for source, want := range map[string][]string{
		`_Pragma("omp taskwait") f();`:                  {` f();`},
		`PRAGMA_OFFLOAD("omp target update to(x)")`:     {``, `PRAGMA_OFFLOAD("omp target update from(x)")`},
		"OMP_PRAGMA(\"omp task \\\n depend(in: a)\")":   {"OMP_PRAGMA(\"omp task \\\n \")"},
		"#define WAIT _Pragma(\"omp \\\n barrier\")\nx": {"#define WAIT \\\n\nx"},
		`// PRAGMA_OFFLOAD("omp target update to(x)")`:  nil,
		`puts("omp taskwait");`:                         nil,
	} {
		var got []string
		for _, m := range openMPMutations(source) {
			got = append(got, m.Apply(source))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s:\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestHeadersAloneAreNoProgram(t *testing.T) {
	if _, err := NewSubject([]string{"testdata/application/include/transfer.h"}); err == nil {
		t.Error("no error")
	}
}

func TestFlagsLeadIntoTheMirror(t *testing.T) {
	tree := mirror(t.TempDir())
	subject := &Subject{files: []*file{{path: "/src/a.c"}}, Flags: []string{"-I/one", "-DX", "-I", "/two", "-include", "/src/first.h"}}
	got, err := tree.write(subject.unchanged())
	want := []string{"-I", tree.pathOf("/one"), "-DX", "-I", tree.pathOf("/two"), "-include", tree.pathOf("/src/first.h"), "-I/one", "-I/two", "-I/src"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v\nwant %q", got, err, want)
	}
}

func TestOnlyWhatIsSteadyIsCompared(t *testing.T) {
	steady := reference{{Output: "1", Words: "PASS"}, {Output: "1", Words: "PASS"}}
	timed := reference{{Output: "1", Words: "PASS"}, {Output: "2", Words: "PASS"}}
	for _, test := range []struct {
		name string
		ref  reference
		run  behaviour
		want bool
	}{
		{"another result", steady, behaviour{Output: "3", Words: "PASS"}, true},
		{"another time", timed, behaviour{Output: "3", Words: "PASS"}, false},
		{"another word", timed, behaviour{Output: "3", Words: "FAIL"}, true},
		{"a crash", timed, behaviour{Status: 139, Output: "1", Words: "PASS"}, true},
		{"no end", steady, behaviour{Status: 152, TimedOut: true}, false},
	} {
		if got := test.ref.contradicts(test.run); got != test.want {
			t.Errorf("%s: contradicts = %t", test.name, got)
		}
	}
}

func TestOnlyNewFindingsCount(t *testing.T) {
	subject := &Subject{Name: "a.c", files: []*file{{name: "a.c", path: "/a.c", text: "#pragma omp target update to(x)\n"}}}
	linter := func(_ context.Context, files, _ []string) (lint.Report, error) {
		text, err := os.ReadFile(files[0])
		findings := []lint.Finding{{Rule: "old", Level: "warning", Line: 1, Message: string(text)}}
		if strings.Contains(string(text), "from") {
			findings = append(findings, lint.Finding{Rule: "new", Level: "error", Line: 1})
		}
		return lint.Report{Findings: findings}, err
	}
	results, err := Judge(t.Context(), linter, subject.mutants())
	if err != nil || len(results) != 2 {
		t.Fatal(results, err)
	}
	for _, r := range results {
		if r.Found() != (r.Operator == SwapDirection) || !r.Flagged {
			t.Errorf("%s (flagged: %t)", r, r.Flagged)
		}
	}
}

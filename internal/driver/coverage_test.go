package driver

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"omplint/internal/event"
	"omplint/internal/files/filestest"
	"omplint/internal/ir"
	"omplint/internal/report"
)

// concluded checks a directory, and lets the test replace what the analysis said of each program.
func concluded(t *testing.T, dir string, request Request, replace func(i int, p *program)) *report.Report {
	t.Helper()
	r, err := open(t, Options{Dir: dir, NoCache: true}).newRun(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	out, err := r.findings()
	if err != nil {
		t.Fatal(err)
	}
	for i, p := range r.programs {
		replace(i, p)
	}
	return r.conclude(out).Report
}

func wantNotes(t *testing.T, out *report.Report, want ...string) {
	t.Helper()
	var got []string
	for _, n := range out.Notices {
		got = append(got, filepath.Base(n.Span.File)+": "+n.Message+" / "+n.Help)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestCoverageIsMergedOverPrograms(t *testing.T) {
	const source = "#include \"shared.h\"\nint main(void) { f(0); }\n"
	dir := filestest.Tree(t, map[string]string{
		".omplint.toml": `exclude = ["vendor.h"]`, "a.c": source, "b.c": source,
		"shared.h": `static void f(int a) {
#pragma omp target update to(a)
#pragma omp target update to(a)
#pragma omp target map(a)
  a++;
#pragma omp target map(a)
  a++;
}
#pragma omp declare target(f)
`})
	at := func(name string, line int32) ir.Span {
		return ir.Span{File: filepath.Join(dir, name), Line: line, Col: 1}
	}
	unreached, lost := event.Loss{Reason: event.NotReached}, event.Loss{Reason: event.NoBody}
	offloads := [][]event.Offload{{
		{Kind: event.DataDirective, Span: at("shared.h", 2), Gap: unreached},
		{Kind: event.DataDirective, Span: at("shared.h", 3), Gap: unreached},
		{Span: at("shared.h", 4), Executed: true},
		{Span: at("shared.h", 6), Executed: true},
		{Span: at("vendor.h", 1), Executed: true},
	}, {
		{Kind: event.DataDirective, Span: at("shared.h", 2), Gap: unreached},
		{Kind: event.DataDirective, Span: at("shared.h", 3), Executed: true},
		{Span: at("shared.h", 4), Executed: true, Gap: lost},
		{Span: at("shared.h", 6), Gap: unreached},
		{Kind: event.LibraryCopy, Span: at("shared.h", 9), Gap: unreached},
	}}
	out := concluded(t, dir, Request{Paths: []string{"a.c", "b.c"}}, func(i int, p *program) { p.result.Offloads = offloads[i] })

	var got []string
	for _, item := range out.Coverage {
		got = append(got, fmt.Sprint(item.Span.Line, " ", item.Kind, " ", item.Checked(), item.Partly))
	}
	want := []string{"2 transfer false false", "3 transfer true false", "4 kernel false true", "6 kernel true false", "9 transfer false false"}
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
	if s := out.Summary; s.DirectivesWritten != 5 || s.DirectivesAnalysed != 4 || s.Kernels != 2 || s.KernelsKnown != 1 {
		t.Errorf("the summary is %+v", s)
	}
}

func TestNotesOnBoundsAreFoldedOverPrograms(t *testing.T) {
	const source = "int main(void) {\n#pragma omp target\n;}\n"
	dir := filestest.Tree(t, map[string]string{"a.c": source, "b.c": source})
	cut := func(_ int, p *program) {
		shared := ir.Span{File: filepath.Join(dir, "shared.h"), Line: 1}
		p.result.Cutoffs = []event.Cutoff{
			{Function: "main", Span: ir.Span{File: p.members[0].path, Line: 1}, Bound: event.StepBound},
			{Function: "post", Span: shared, Bound: event.PendingBound},
		}
	}
	const (
		steps   = " was cut short at the limit on steps / raise steps under [limits] in .omplint.toml"
		pending = "shared.h: the analysis of 'post' was cut short at the limit on pending operations: only the latest 96 were kept" +
			" / no setting raises it: this is a limit of omplint"
	)
	paths := []string{"a.c", "b.c"}
	wantNotes(t, concluded(t, dir, Request{Paths: paths}, cut),
		"a.c: the analysis of 'main' and 1 more"+steps+"; --verbose names each function", pending)
	wantNotes(t, concluded(t, dir, Request{Paths: paths, NotesByFile: true}, cut),
		"a.c: the analysis of 'main'"+steps, "b.c: the analysis of 'main'"+steps, pending)

	out := concluded(t, dir, Request{Paths: paths[:1], Changed: true}, cut)
	wantNotes(t, out, "a.c: the analysis of 'main'"+steps)
	if !slices.Equal(out.Summary.Bounds, []event.Bound{event.StepBound, event.PendingBound}) {
		t.Errorf("the summary has the bounds %v", out.Summary.Bounds)
	}
}

package driver

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/internal/event"
	"omplint/internal/files/filestest"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

const dropped = "void f(int *a) {\n#pragma target update to(a[0])\n}\n"

func TestUnchangedRerunParsesNothing(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	dir := filestest.Tree(t, map[string]string{"a.c": dropped, "b.c": "int b;\n"})
	parsed := func() (total int) {
		progress := func(p Progress) {
			if p.Stage == Parsing {
				total = p.Total
			}
		}
		result := check(t, open(t, Options{Dir: dir}), Request{Paths: []string{"."}, Progress: progress})
		if len(result.Report.Results) != 1 {
			t.Errorf("got %v", result.Report.Results)
		}
		return total
	}
	got := []int{parsed(), parsed()}
	filestest.Write(t, dir, map[string]string{"b.c": "long b;\n"})
	if got = append(got, parsed()); !slices.Equal(got, []int{2, 0, 1}) {
		t.Errorf("the runs parsed %v files", got)
	}
}

func TestManyProgramsAreHeldPacked(t *testing.T) {
	tree := map[string]string{}
	for i := range maxDecodedUnits + 1 {
		tree[fmt.Sprintf("%d.c", i)] = dropped + "int main(void) { return 0; }\n"
	}
	r, err := open(t, Options{Dir: filestest.Tree(t, tree), NoCache: true}).newRun(t.Context(), Request{Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	out, err := r.findings()
	if err != nil {
		t.Fatal(err)
	}
	if len(out.Results) != len(tree) || len(r.programs) != len(tree) {
		t.Errorf("%d findings in %d programs, want %d of each", len(out.Results), len(r.programs), len(tree))
	}
	if slices.ContainsFunc(r.jobs, func(j *job) bool { return j.unit.decoded != nil }) {
		t.Error("a unit is still decoded")
	}
}

func TestProgramsShareOneCopyOfAUnit(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	options, request := Options{Dir: filestest.Tree(t, map[string]string{"a.c": dropped})}, Request{Paths: []string{"."}}
	check(t, open(t, options), request)
	r, err := open(t, options).newRun(t.Context(), request)
	if err == nil {
		_, err = r.findings()
	}
	if err != nil || r.jobs[0].unit.decoded != nil {
		t.Fatalf("the unit did not stay in the cache (%v)", err)
	}
	first, _, firstErr := r.load(r.jobs[0])
	second, _, secondErr := r.load(r.jobs[0])
	if first == nil || first != second {
		t.Errorf("got the copies %p (%v) and %p (%v)", first, firstErr, second, secondErr)
	}
}

func TestSharedFileIsEnteredByOneProgram(t *testing.T) {
	const library = `void used(void) {}
void unused(void) {
  double a[4] = {0};
#pragma omp target map(tofrom: a[0:8])
  a[0]++;
}
`
	dir := filestest.Tree(t, map[string]string{
		"library.c": library,
		"helper.c":  "void help(void) {}\n",
		"a.c":       "void used(void);\nint main(void) { used(); }\n",
		"b.c":       "void used(void), help(void);\nint main(void) { used(); help(); }\n",
	})
	r, err := open(t, Options{Dir: dir, NoCache: true}).newRun(t.Context(), Request{Paths: []string{"."}})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := r.findings(); err != nil {
		t.Fatal(err)
	}
	found := map[string]int{}
	for _, p := range r.programs {
		found[filepath.Base(p.members[0].path)] = len(p.result.Findings)
	}
	if want := map[string]int{"a.c": 0, "b.c": 1}; !maps.Equal(found, want) {
		t.Errorf("the programs' findings are %v, want %v", found, want)
	}
}

func TestOverlayAndInputs(t *testing.T) {
	dir := filestest.Tree(t, map[string]string{"a.h": "", "plain.c": "int b;\n"})
	s, path := open(t, Options{Dir: "/", NoCache: true, KeepUnits: true}), filepath.Join(dir, "unsaved.c")
	result := check(t, s, Request{Paths: []string{path}, Changed: true, Overlay: map[string][]byte{path: []byte("#include \"a.h\"\n" + dropped)}})
	if len(result.Report.Results) != 1 || !slices.Equal(result.Checked, []string{dir + "/a.h", path}) {
		t.Errorf("got %v in %v", result.Report.Results, result.Checked)
	}
	for _, name := range []string{"a.h", ".omplint.toml", "build/compile_commands.json"} {
		if !slices.Contains(result.Inputs, filepath.Join(dir, name)) {
			t.Errorf("%s is not among %v", name, result.Inputs)
		}
	}
	if result = check(t, s, Request{Paths: []string{dir + "/plain.c"}, Changed: true}); len(result.Ignored) != 1 {
		t.Errorf("ignored %v", result.Ignored)
	}
}

func TestCancelledRunHasNoResult(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := open(t, Options{Dir: filestest.Tree(t, map[string]string{"a.c": dropped}), NoCache: true})
	if _, err := s.Check(ctx, Request{Paths: []string{"a.c"}, Progress: func(Progress) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestDefectsAreNotAnalysedAndBoundsAreNotes(t *testing.T) {
	dir := filestest.Tree(t, map[string]string{"a.c": dropped})
	cutoff := func(bound event.Bound) func(*program) {
		return func(p *program) {
			p.result.Cutoffs = append(p.result.Cutoffs, event.Cutoff{Function: "f", Span: ir.Span{File: dir + "/a.c", Line: 1, Col: 6}, Bound: bound})
		}
	}
	for message, c := range map[string]struct {
		spoil func(*program)
		level finding.Level
	}{
		"limit on call-depth":  {cutoff(event.DepthBound), finding.Note},
		"error in 'f'":         {cutoff(event.InternalError), finding.Error},
		"internal error: oops": {func(p *program) { p.err = guarded(func() error { panic("oops") }) }, finding.Error},
	} {
		out := concluded(t, dir, Request{Paths: []string{"a.c"}}, func(_ int, p *program) { c.spoil(p) })
		if len(out.Notices) != 1 || out.Notices[0].Level != c.level || !strings.Contains(out.Notices[0].Message, message) ||
			(out.Summary.FilesAnalysed == 0) != (c.level == finding.Error) {
			t.Errorf("%s: got %+v and %+v", message, out.Notices, out.Summary)
		}
	}
}

func TestAFirstLookClaimsNothingOfTheWholeProgram(t *testing.T) {
	dir := filestest.Tree(t, map[string]string{"a.c": `#pragma omp begin declare target
int total;
#pragma omp end declare target
void add(int n) {
#pragma omp target
  total += n;
}
int get(void) { return total; }
` + dropped})
	for firstLook, want := range map[bool][]string{false: {"stale-host-read", "ignored-directive"}, true: {"ignored-directive"}} {
		var got []string
		for _, result := range check(t, open(t, Options{Dir: dir, NoCache: true}), Request{Paths: []string{"a.c"}, FirstLook: firstLook}).Report.Results {
			got = append(got, result.Rule)
		}
		if !slices.Equal(got, want) {
			t.Errorf("first look %v: got %v, want %v", firstLook, got, want)
		}
	}
}

package driver

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"omplint/internal/files/filestest"
	"omplint/internal/finding"
	"omplint/internal/report"
	"omplint/rules"
)

// application lists the texts that each file of a program takes on, the sound one first. Each of the others
// changes the findings of another file.
func application() map[string][]string {
	const include = "#include <stdlib.h>\n#include \"grid.h\"\n"
	grid := func(enter, exit string) string {
		return include + fmt.Sprintf(`void create(struct grid *g) {
  g->cells = calloc(SIZE, sizeof(double));
  %s
}
void leave(struct grid *g) {
  %s
}
`, enter, exit)
	}
	const enter, exit = "#pragma omp target enter data map(to: g->cells[0:SIZE])", "#pragma omp target exit data map(delete: g->cells[0:SIZE])"
	header := func(used string) string {
		return "#define SIZE 64\n#define USED " + used + `
struct grid { double *cells; };
void create(struct grid *), leave(struct grid *), relax(struct grid *), fetch(struct grid *), destroy(struct grid *);
double probe(struct grid *);
`
	}
	fetch := func(directive string) string { return include + "void fetch(struct grid *g) {\n" + directive + "\n}\n" }
	return map[string][]string{
		"grid.h":  {header("64"), header("65")},
		"grid.c":  {grid(enter, exit), grid(enter, ""), grid("", "")},
		"fetch.c": {fetch("#pragma omp target update from(g->cells[0:SIZE])"), fetch("")},
		"relax.c": {include + `void relax(struct grid *g) {
  double *u = g->cells;
#pragma omp target teams distribute parallel for
  for (int i = 0; i < USED; i++) u[i] += 1;
}
`},
		"probe.c": {include + `double probe(struct grid *g) { relax(g); fetch(g); return g->cells[3]; }
void destroy(struct grid *g) { leave(g); free(g->cells); }
`},
		"other.c": {`double other(void) {
  double a[8] = {0};
#pragma omp target map(to: a)
  a[0] = 1;
  return a[0];
}
`},
		"main.c": {include + "double other(void);\nint main(void) { struct grid g; create(&g); double x = probe(&g); destroy(&g); return x + other(); }\n"},
	}
}

// A checkout is a git repository with a program in it.
type checkout struct {
	*testing.T
	dir string
}

// newCheckout commits the sound version of the application.
func newCheckout(t *testing.T, config string) checkout {
	texts := map[string]string{}
	for name, versions := range application() {
		texts[name] = versions[0]
	}
	return checkoutOf(t, config, texts)
}

// checkoutOf commits some files, with a database that lists the sources.
func checkoutOf(t *testing.T, config string, texts map[string]string) checkout {
	c := checkout{t, filestest.Tree(t, texts)}
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		if strings.HasSuffix(name, ".c") {
			entries = append(entries, fmt.Sprintf(`{"directory": %q, "file": %q, "arguments": ["cc", %q, %[2]q]}`, c.dir, name, "-I"+c.dir))
		}
	}
	c.write("compile_commands.json", "["+strings.Join(entries, ",")+"]")
	c.write(".omplint.toml", config)
	c.git("init")
	c.commit()
	return c
}

const allIsLarge = "limits.large-program = 1"

func (c checkout) write(name, text string) { filestest.Write(c, c.dir, map[string]string{name: text}) }

func (c checkout) git(args ...string) {
	git := exec.CommandContext(c.Context(), "git", append([]string{"-c", "user.name=test", "-c", "user.email="}, args...)...)
	git.Dir, git.Env = c.dir, []string{"GIT_CONFIG_NOSYSTEM=1"}
	if output, err := git.CombinedOutput(); err != nil {
		c.Fatalf("git %s: %v: %s", args[0], err, output)
	}
}

func (c checkout) commit() {
	c.git("add", ".")
	c.git("commit", "--allow-empty", "-m", "An edit")
}

// run also counts the files that it had to parse, or to decode for an outline.
func (c checkout) run(options Options, request Request) (result *Result, parsed int) {
	options.Dir, options.BuildDir = c.dir, c.dir
	s := open(c.T, options)
	defer s.Close()
	request.Progress = func(p Progress) {
		if p.Stage == Parsing {
			parsed = max(parsed, p.Total)
		}
	}
	return check(c.T, s, request), parsed
}

func hookOn(name string) Request { return Request{Paths: []string{name}, Changed: true, Since: "HEAD"} }

func placesOf(result *Result) (places []string) {
	for _, r := range result.Report.Results {
		if r.Level > finding.Note {
			places = append(places, r.Rule+" in "+filepath.Base(r.Span.File))
		}
	}
	return places
}

func TestTheHookOfALargeProgramFindsWhatAnEditDoesElsewhere(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c, texts := newCheckout(t, allIsLarge), application()
	for _, edit := range []struct {
		file    string
		version int
		want    string
	}{
		{"fetch.c", 0, ""}, {"fetch.c", 1, "stale-host-read in probe.c"}, {"grid.c", 1, "free-while-mapped in probe.c"},
		{"grid.c", 2, "unmapped-pointer in relax.c"}, {"grid.h", 1, "access-outside-section in grid.c"},
	} {
		c.write(edit.file, texts[edit.file][edit.version]+"// edited\n")
		result, _ := c.run(Options{}, hookOn(edit.file))
		if got := placesOf(result); edit.want == "" && got != nil || edit.want != "" && !slices.Contains(got, edit.want) {
			t.Errorf("version %d of %s: got %q, want %q", edit.version, edit.file, got, edit.want)
		}
		c.write(edit.file, texts[edit.file][0])
	}
}

func TestWhatIsLeftOutOfALargeProgramIsSaid(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	all := []string{"main.c", "grid.c", "relax.c", "probe.c"}
	for name, test := range map[string]struct {
		config  string
		request Request
		partial bool
	}{
		"one file of a large program": {allIsLarge, Request{Paths: all[1:2], Changed: true}, true},
		"most of its files":           {allIsLarge, Request{Paths: all, Changed: true}, false},
		"no --changed":                {allIsLarge, Request{}, false},
		"a small program":             {"", Request{Paths: all[1:2], Changed: true}, false},
	} {
		c := newCheckout(t, test.config)
		// With no main, nothing leads from the edit to the fault in other.c but the types that it shares.
		c.write("main.c", "#include \"grid.h\"\ndouble run(struct grid *g) { create(g); return probe(g); }\n")
		c.write("other.c", "#include \"grid.h\"\n"+application()["other.c"][0])
		c.write("grid.c", application()["grid.c"][0]+"int spare; // omplint: ignore stale-host-read -- no reason\n")
		result, _ := c.run(Options{}, test.request)
		log, summary := sarif(t, result), result.Report.Summary
		for claim, holds := range map[string]bool{
			"the summary says so":        summary.AroundEdit && result.Report.Incomplete(),
			"a note says so":             strings.Contains(log, "only around the edited files"),
			"the far fault is missed":    !slices.Contains(placesOf(result), "stale-host-read in other.c"),
			"its directive is uncounted": summary.DirectivesAnalysed < summary.DirectivesWritten,
			"no suppression is unused":   !slices.ContainsFunc(result.Report.Results, func(r report.Result) bool { return r.Rule == rules.UnusedSuppression }),
		} {
			if holds != test.partial {
				t.Errorf("%s: %q is %v", name, claim, holds)
			}
		}
	}
}

func TestOnlyAnApplicationMayBeLargerForOffloadingThroughout(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const kernels = 40
	dense := "#include \"lib.h\"\ndouble other(void) {\n" + strings.Repeat("#pragma omp target\n;\n", kernels) + "return 0;\n}\n"
	for caller, isFocused := range map[string]bool{"double plain(void)": true, "int main(void)": false} {
		c := checkoutOf(t, fmt.Sprint("limits.large-program = ", kernels), map[string]string{
			"lib.h": libraryHeader, "other.c": dense, "caller.c": "#include \"lib.h\"\n" + caller + " { return other(); }\n",
		})
		if result, _ := c.run(Options{}, hookOn("other.c")); result.Report.Summary.AroundEdit != isFocused {
			t.Errorf("with %q, AroundEdit is not %v", caller, isFocused)
		}
	}
}

func TestASmallProgramWithLongPathsCountsAsLarge(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	// Each level calls the one below four times, with numbers that keep a call from being reused.
	text := "#include \"lib.h\"\nstatic int level0(int n) {\n#pragma omp target\n;\nreturn n + 1;\n}\n"
	for level := 1; level <= 6; level++ {
		text += fmt.Sprintf("static int level%d(int n) { return level%[2]d(level%[2]d(level%[2]d(level%[2]d(n)))); }\n", level, level-1)
	}
	for top, isFocused := range map[int]bool{1: false, 6: true} {
		c := checkoutOf(t, "limits.large-program = 100", map[string]string{
			"lib.h": libraryHeader, "other.c": text + fmt.Sprintf("double other(void) { return level%d(0); }\n", top),
			"main.c": "#include \"lib.h\"\nint main(void) { return other(); }\n",
		})
		uncached, _ := c.run(Options{NoCache: true}, hookOn("other.c"))
		if uncached.Report.Summary.AroundEdit != isFocused {
			t.Errorf("from level %d, AroundEdit is not %v", top, isFocused)
		}
		// The cache gets first the abandoned run, and then a whole one.
		for _, before := range []Request{hookOn("other.c"), {}} {
			c.run(Options{}, before)
			if cached, _ := c.run(Options{}, hookOn("other.c")); sarif(t, cached) != sarif(t, uncached) {
				t.Errorf("from level %d, the cache changes the answer after %+v", top, before)
			}
		}
		if whole, _ := c.run(Options{}, Request{}); whole.Report.Summary.AroundEdit || whole.Report.Summary.DirectivesAnalysed != 1 {
			t.Errorf("from level %d, a whole run gives %+v", top, whole.Report.Summary)
		}
	}
}

func TestALineDirectiveDoesNotHideAnEdit(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c := newCheckout(t, allIsLarge)
	c.write("other.c", "#line 1 \"other.y\"\n"+strings.ReplaceAll(application()["other.c"][0], "other(", "unused(")+"double other(void) { return 0; }\n")
	if result, _ := c.run(Options{}, Request{Paths: []string{"other.c"}, Changed: true}); len(placesOf(result)) != 1 {
		t.Errorf("got %q, want one stale-host-read", placesOf(result))
	}
}

func TestAnOldFaultThatAnEditBringsIntoFocusIsNotNew(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const plain = "#include \"lib.h\"\ndouble plain(void) { return 0; }\n"
	c := checkoutOf(t, allIsLarge, map[string]string{
		"lib.h": libraryHeader, "plain.c": plain, "other.c": "#include \"lib.h\"\n" + application()["other.c"][0],
	})
	c.write("plain.c", strings.Replace(plain, "return 0", "double *p = __builtin_malloc(8); __builtin_free(p); return other()", 1))
	if result, _ := c.run(Options{}, hookOn("plain.c")); placesOf(result) != nil || result.Report.Summary.Old != 1 {
		t.Errorf("got %q and %d old findings, want only 1 old one", placesOf(result), result.Report.Summary.Old)
	}
}

const libraryHeader = "struct lib { int n; };\ndouble other(void), plain(void);\n"

func TestANewFileDoesNotMakeTheFaultsOfItsLibraryNew(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	for _, config := range []string{"", allIsLarge} {
		c := checkoutOf(t, config, map[string]string{
			"lib.h": libraryHeader, "other.c": "#include \"lib.h\"\n" + application()["other.c"][0],
			"added.c": "#include \"lib.h\"\ndouble plain(void) { return other(); }\n",
		})
		c.git("rm", "--cached", "added.c")
		c.git("commit", "-m", "Before the file is added")
		c.git("add", "added.c")
		if result, _ := c.run(Options{}, hookOn("added.c")); placesOf(result) != nil || result.Report.Summary.Old != 1 {
			t.Errorf("%q: got %q and %d old findings, want only 1 old one", config, placesOf(result), result.Report.Summary.Old)
		}
	}
}

func TestAnEditedHeaderIsFollowedThoughAMacroIncludesIt(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	c := checkoutOf(t, allIsLarge, map[string]string{
		"lib.h": libraryHeader, "plain.c": "#include \"lib.h\"\ndouble plain(void) { return 0; }\n",
		"other.c": "#include \"lib.h\"\n#define BODY \"body.h\"\n#include BODY\n", "body.h": application()["other.c"][0],
	})
	result, _ := c.run(Options{}, Request{Paths: []string{"plain.c", "body.h"}, Changed: true})
	if got := placesOf(result); !slices.Equal(got, []string{"stale-host-read in body.h"}) {
		t.Errorf("got %q", got)
	}
}

func TestACopyThatALargeProgramMayNeedIsNotNeedless(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	const start = "#include <stdlib.h>\nvoid step(float *, int), tick(void);\nint main(int n, char **v) { float *a = calloc(n, 4); step(a, n); "
	c := checkoutOf(t, "limits.large-program = 100", map[string]string{
		"step.c":   "void step(float *a, int n) {\n#pragma omp target map(tofrom: a[0:n])\nfor (int i = 0; i < n; i++) a[i] += 1;\n}\n",
		"timing.c": start + "tick(); return 0; }\n", "tick.c": "void tick(void) {}\n",
		"large.c": start + strings.Repeat("a[0] += 1;\n", 500) + "return a[0]; }\n",
	})
	result, _ := c.run(Options{}, Request{Paths: []string{"step.c"}, Changed: true})
	if out := result.Report; !out.Summary.AroundEdit || len(out.Results) > 0 {
		t.Errorf("around the edit: %v; got %d findings, want none", out.Summary.AroundEdit, len(out.Results))
	}
}

// Two checkouts at different paths take turns with one cache, through random commits.
func TestTheCacheNeverChangesTheHooksAnswer(t *testing.T) {
	for _, config := range []string{"", allIsLarge} {
		t.Setenv("XDG_CACHE_HOME", t.TempDir())
		first, second, texts := newCheckout(t, config), newCheckout(t, config), application()
		random, answers := rand.New(rand.NewPCG(3, 4)), map[string]bool{}
		now := map[string]int{}
		for step := range 6 {
			name := []string{"fetch.c", "grid.c", "grid.h"}[step%3]
			now[name] = (now[name] + 1 + random.IntN(len(texts[name])-1)) % len(texts[name])
			for _, c := range []checkout{first, second} {
				c.write(name, texts[name][now[name]])
			}
			answer := func(c checkout, options Options) string {
				result, _ := c.run(options, hookOn(name))
				answers[fmt.Sprint(placesOf(result), result.Report.Summary.Old)] = true
				return strings.ReplaceAll(sarif(t, result), c.dir, "TOP")
			}
			want := answer(first, Options{NoCache: true, Jobs: 1})
			if got := answer(first, Options{Jobs: 2}); got != want {
				t.Fatalf("%q, step %d: the cache gives another answer", config, step)
			}
			if got := answer(second, Options{Jobs: 2}); got != want {
				t.Fatalf("%q, step %d: the other checkout gives another answer", config, step)
			}
			first.commit()
			second.commit()
		}
		if len(answers) < 4 {
			t.Errorf("%q: the edits led to only these answers: %v", config, answers)
		}
	}
}

func TestACacheServesAnotherCheckout(t *testing.T) {
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	first, second := newCheckout(t, ""), newCheckout(t, "")
	// This one names a header of the first checkout, wherever it is compiled.
	spelt := fmt.Sprintf("#include %q\n", filepath.Join(first.dir, "grid.h")) + application()["other.c"][0]
	first.write("other.c", spelt)
	second.write("other.c", spelt)
	first.run(Options{}, Request{})

	want, _ := second.run(Options{NoCache: true}, Request{})
	got, parsed := second.run(Options{}, Request{})
	if parsed != 1 || sarif(t, got) != sarif(t, want) || !slices.Equal(got.Checked, want.Checked) {
		t.Errorf("%d files were parsed, want 1; got %q, want %q", parsed, got.Checked, want.Checked)
	}
	if err := os.RemoveAll(first.dir); err != nil {
		t.Fatal(err)
	}
	second.write("other.c", application()["other.c"][0])
	if got, _ := second.run(Options{}, Request{}); strings.Contains(sarif(t, got), first.dir) || len(placesOf(got)) != 1 {
		t.Errorf("without the first checkout: got %q", placesOf(got))
	}
}

package exec_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/ir"
)

func TestMain(m *testing.M) { enginetest.Main(m) }

// offload is a directive for fakeDirectives. Its text means nothing here.
const offload = "\n#pragma omp barrier\n"

// fakeDirectives is a programming model in which each directive offloads, and just runs its body.
type fakeDirectives struct {
	*exec.Interpreter
	executed int
	// redirects holds the functions that run in place of others, by name.
	redirects map[string]string
}

func (d *fakeDirectives) Execute(s *machine.State, directive *ir.Directive) []*machine.State {
	if d.Summary != nil {
		d.Summary.Abandoned = true
		return []*machine.State{s}
	}
	if d.executed++; directive.Body == nil {
		return []*machine.State{s}
	}
	return d.RunBody(s, directive.Body)
}

func (d *fakeDirectives) Redirect(_ *machine.State, call *machine.Call) []*ir.Callee {
	if name, ok := d.redirects[call.Callee.Name]; ok {
		call.Callee = enginetest.Function(d.Machine, name).Callee
	}
	return nil
}

type program struct {
	fakeDirectives
	enginetest.Probe
	progress *exec.Progress
	start    *machine.State
}

func load(t *testing.T, declarations, body string) *program {
	t.Helper()
	m, s := enginetest.Load(t, enginetest.Source{
		Text: enginetest.Program(declarations, body), Traits: func(*ir.Directive) flow.Traits { return flow.Offloads },
	})
	p := &program{start: s, progress: exec.NewProgress(exec.Limits{Depth: 8, Cancelled: func() bool { return false }})}
	p.Interpreter = exec.New(m, p.progress)
	p.Directives, p.Library = &p.fakeDirectives, &p.Probe
	return p
}

// run executes main, and checks what its calls of see were given.
func (p *program) run(t *testing.T, want string) []*machine.State {
	t.Helper()
	ends := p.Enter(p.start, p.Program.Main, &machine.Call{})
	if got := p.Numbers(); got != want {
		t.Errorf("saw %q, want %q", got, want)
	}
	return ends
}

// examples holds programs by the rule that they show, each with what it sees.
type examples map[string]struct{ declarations, body, want string }

func (all examples) run(t *testing.T) {
	for name, e := range all {
		t.Run(name, func(t *testing.T) { load(t, e.declarations, e.body).run(t, e.want) })
	}
}

func TestABranchIsFollowedWhereverThePathAllows(t *testing.T) {
	examples{
		"a constant decides":      {"", "int n = 3; if (n > 2) see(1); else see(2);", "1"},
		"an earlier test decides": {"", "if (argc > 5) { if (argc > 3) see(1); else see(2); }", "1"},
		"nothing decides":         {"", "int n = 0; if (argc > 5) n = 1; see(n);", "?"},
		"a switch":                {"", "int n = 2; switch (n) { case 1: see(1); case 2: see(2); case 3: see(3); break; default: see(4); }", "2; 3"},
		"a halt ends its path":    {"[[noreturn]] void die();", "int n = 1; if (argc > 5) { n = 2; die(); } see(n);", "1"},
	}.run(t)
}

func TestPathsAreJoinedUnlessThatLosesAPointer(t *testing.T) {
	examples{
		"numbers become a choice":    {"", "int n = 1, same = 7; if (argc > 5) n = 2; see(n, same);", "? 7"},
		"the same test undoes it":    {"", "int n = 1; if (argc > 5) n = 2; if (argc > 5) see(n);", "2"},
		"pointers keep paths apart":  {"", "int a = 1, b = 2, *p = &a; if (argc > 5) p = &b; *p = 0; see(a * b);", "0; 0"},
		"until they agree once more": {"", "int a = 1, b = 2, *p = &a; if (argc > 5) p = &b; p = &a; if (a) see(*p);", "1"},
	}.run(t)
}

func TestNoMoreThanSixPathsAreKeptApart(t *testing.T) {
	p := load(t, "", `int a, b, *p = &a, *q = &a, *r = &a, *s = &a;
		if (argv[1]) p = &b;
		if (argv[2]) q = &b;
		if (argv[3]) r = &b;
		if (argv[4]) s = &b;
		see();`)
	p.Enter(p.start, p.Program.Main, &machine.Call{})
	if got := len(p.Sights); got < 2 || got > 6 {
		t.Errorf("%d of the 16 paths are apart, want 2 to 6", got)
	}
}

func TestADirectivesBodyRunsInTheFunctionAroundIt(t *testing.T) {
	p := load(t, "", "int n = 1;\n#pragma omp parallel\n{ see(n); n = 2; }\nsee(n);")
	p.run(t, "1; 2")
	if p.executed != 1 {
		t.Errorf("the directive was executed %d times, want once", p.executed)
	}
}

func TestProgressTellsWhatHasRun(t *testing.T) {
	p := load(t, "void used() {} void unused() {}", "int no = 0; if (no) unused(); used();")
	p.run(t, "")
	for name, want := range map[string]bool{"used": true, "unused": false} {
		f := enginetest.Function(p.Machine, name)
		if reached, ran := p.progress.Reached[f], p.progress.HasRun(p.Flow.Graph(f.Body), f.Body.Blocks[0]); reached != want || ran != want {
			t.Errorf("%s: reached %v and ran %v, want %v", name, reached, ran, want)
		}
	}
}

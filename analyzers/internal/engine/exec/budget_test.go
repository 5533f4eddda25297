package exec_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
)

// wantSkipped checks why a function was not followed.
func (p *program) wantSkipped(t *testing.T, name string, want event.LossReason) {
	t.Helper()
	if why := p.progress.Skipped[enginetest.Function(p.Machine, name)]; why == nil || why.Reason != want {
		t.Errorf("%s was skipped because of %+v, want reason %d", name, why, want)
	}
}

// wantCutoff checks that a bound is the only one in the log, and the function in which it was met.
func (p *program) wantCutoff(t *testing.T, name string, bound event.Bound) {
	t.Helper()
	want := []event.Cutoff{{Function: name, Span: enginetest.Function(p.Machine, name).Span, Bound: bound}}
	if got := p.Journal.Log.Cutoffs; !slices.Equal(got, want) {
		t.Errorf("the cutoffs are %+v, want %+v", got, want)
	}
}

func TestACallBeyondTheDepthIsCutOff(t *testing.T) {
	p := load(t, "void third() { see(3);"+offload+"} void second() { see(2); third(); } void first() { see(1); second(); }", "first(); see(0);")
	p.progress.Depth = 2
	p.run(t, "1; 2; 0")
	p.wantCutoff(t, "second", event.DepthBound)
	p.wantSkipped(t, "third", event.DepthLimit)
	if !p.progress.CutOff[enginetest.Function(p.Machine, "third")] {
		t.Error("third is not left to be run as an entry of its own")
	}
}

func TestACutoffThatCanHideNoFaultIsNotLogged(t *testing.T) {
	p := load(t, "int one() { return 1; }", "see(one());")
	p.progress.Depth = 0
	p.run(t, "?")
	if got := p.Journal.Log.Cutoffs; len(got) > 0 {
		t.Errorf("the cutoffs are %+v, want none", got)
	}
}

func TestWithNoStepsLeftOnlyStraightHostCodeIsFollowed(t *testing.T) {
	p := load(t, "int one() { return 1; } int two() {"+offload+"return 2; }", "see(one(), two());")
	p.Entry.Budget = 0
	p.run(t, "1 ?")
	p.wantCutoff(t, "main", event.StepBound)
	p.wantSkipped(t, "two", event.StepLimit)
}

func TestARecursiveCallIsNotFollowed(t *testing.T) {
	p := load(t, "void down(int n) { see(n);"+offload+"if (n) down(n - 1); }", "down(3); see(9);")
	p.run(t, "3; 9")
	p.wantSkipped(t, "down", event.Recursion)
}

func TestACostlyFunctionIsFollowedEachTime(t *testing.T) {
	const calls = 20
	heavy := "void heavy(int i) { int n;" + strings.Repeat("n = 1;", 1000) + offload + "}"
	var body string
	for i := range calls {
		body += fmt.Sprintf("heavy(%d);", i)
	}
	p := load(t, heavy, body)
	if p.run(t, ""); p.executed != calls || len(p.Journal.Log.Cutoffs) > 0 {
		t.Errorf("%d of %d calls were followed, with the cutoffs %+v", p.executed, calls, p.Journal.Log.Cutoffs)
	}
}

func TestCancellingStopsAtTheNextBlock(t *testing.T) {
	p := load(t, "void later() { see(2); }", "see(1); later();")
	p.progress.Cancelled = func() bool { return len(p.Sights) > 0 }
	if ends := p.run(t, "1"); len(machine.Returned(ends)) > 0 {
		t.Errorf("%d paths return, want none", len(ends))
	}
}

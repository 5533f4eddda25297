package constraint_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// numbers is a space with two unknown numbers in it.
type numbers struct {
	*sym.Space
	n, m sym.Value
}

func newNumbers() numbers {
	s := sym.NewSpace()
	return numbers{s, s.NewAtom(sym.Symbol, 0).Value, s.NewAtom(sym.Symbol, 0).Value}
}

func (s numbers) above(v sym.Value, limit int64) sym.Value {
	return sym.Compare(ir.Gt, v, s.Int(limit))
}

func (s numbers) bytes(lo, hi int64) constraint.Interval { return between(s.Int(lo), s.Int(hi)) }

// counter runs from 0 to last.
func (s numbers) counter(last sym.Value) *sym.Atom {
	i := s.NewAtom(sym.Counter, sym.Varying)
	i.Lo, i.Hi = s.Zero, last
	return i
}

func between(lo, hi sym.Value) constraint.Interval { return constraint.Interval{Lo: lo, Hi: hi} }

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

// take returns the fork of p, or of the empty path, on which the test of a line went a certain way.
func take(p *constraint.Path, cond sym.Value, at int32) *constraint.Path {
	if p == nil {
		p = &constraint.Path{}
	}
	return &constraint.Path{Facts: p.Facts.Assume(cond), Branch: p.Branch.Then(cond, line(at), true)}
}

func TestRewindTakesBackLaterAssumptions(t *testing.T) {
	s := newNumbers()
	earlier := take(nil, s.above(s.n, 0), 1)
	p := take(earlier, s.above(s.m, 0), 2)
	p.Rewind(*earlier)
	if p.Facts.Decide(s.above(s.n, 0)) != sym.Yes || p.Facts.Decide(s.above(s.m, 0)) != sym.Unknown || p.Branch.Len() != 1 {
		t.Error("the path should know n > 0, and nothing of m")
	}
}

func TestSinceYieldsTheLaterBranchesNewestFirst(t *testing.T) {
	s := newNumbers()
	first := take(nil, s.NewBool(0), 1)
	third := take(take(first, s.NewBool(0), 2), s.NewBool(0), 3)
	var lines []int32
	for b := range third.Branch.Since(first.Branch) {
		lines = append(lines, b.Span.Line)
	}
	if !slices.Equal(lines, []int32{3, 2}) {
		t.Errorf("got lines %v", lines)
	}
}

func TestOnLostValueFindsATestThatNoRunNeedPass(t *testing.T) {
	s := newNumbers()
	lost := take(nil, s.NewBool(sym.Havoc), 1)
	newest := take(take(lost, s.NewBool(sym.Havoc|sym.Varying), 2), s.NewBool(0), 3).Branch
	if got := newest.OnLostValue(nil); got != lost.Branch {
		t.Errorf("got %+v, want the branch of line 1", got)
	}
	if got := newest.OnLostValue(lost.Branch); got != nil {
		t.Errorf("got %+v after line 1", got)
	}
}

func TestFeasibleNeedsNeitherAFalseNorALostCondition(t *testing.T) {
	s := newNumbers()
	p := take(nil, s.above(s.n, 4), 1)
	for when, want := range map[sym.Value]bool{
		s.One: true, s.above(s.m, 0): true, s.Zero: false, sym.Not(s.above(s.n, 2)): false, s.NewBool(sym.Havoc): false,
	} {
		if got := p.Feasible(when); got != want {
			t.Errorf("%v: feasible = %v", when, got)
		}
	}
}

func TestEqualAnswersOnlyWhatThePathShows(t *testing.T) {
	s := newNumbers()
	for _, c := range []struct {
		rule string
		path *constraint.Path
		a, b sym.Value
		want sym.Answer
	}{
		{"itself", &constraint.Path{}, s.n, s.n, sym.Yes},
		{"one apart", &constraint.Path{}, s.n, s.n.Plus(1), sym.No},
		{"unrelated", &constraint.Path{}, s.n, s.m, sym.Unknown},
		{"tested equal", take(nil, sym.Compare(ir.Eq, s.n, s.m), 1), s.n, s.m, sym.Yes},
		{"tested unequal", take(nil, sym.Compare(ir.Ne, s.n, s.m), 1), s.n, s.m, sym.No},
		{"tested greater", take(nil, s.above(s.n, 0), 1), s.n, s.Zero, sym.No},
		{"lost", &constraint.Path{}, s.NewAtom(sym.Symbol, sym.Havoc).Value, s.Zero, sym.Unknown},
	} {
		if got := c.path.Equal(c.a, c.b); got != c.want {
			t.Errorf("%s: got %v, want %v", c.rule, got, c.want)
		}
	}
}

func TestAlternativesAreTheArmsThatThePathLeavesOpen(t *testing.T) {
	s := newNumbers()
	cond := s.NewBool(0)
	v := sym.Choose(cond, s.n, s.m)
	if got := new(constraint.Path).Alternatives(v); len(got) != 2 || !slices.Contains(got, s.n) || !slices.Contains(got, s.m) {
		t.Errorf("with no facts: %v", got)
	}
	if got := take(nil, cond, 1).Alternatives(v); !slices.Equal(got, []sym.Value{s.n}) {
		t.Errorf("where the condition holds: %v", got)
	}
}

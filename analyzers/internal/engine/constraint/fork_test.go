package constraint_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

func TestArmsOfAnIfJoinToThePathBeforeIt(t *testing.T) {
	s := newNumbers()
	before, cond := take(nil, s.above(s.m, 0), 1), s.above(s.n, 4)
	a, b := take(before, cond, 2), take(before, sym.Not(cond), 2)

	fork := constraint.FindFork(s.Space, a, b, 0)
	if fork.Gate != cond || fork.Span != line(2) {
		t.Errorf("they parted on %v at %v", fork.Gate, fork.Span)
	}
	joined := fork.Join(a, b)
	if joined.Branch != before.Branch || joined.Facts.Decide(s.above(s.m, 0)) != sym.Yes || joined.Facts.Decide(cond) != sym.Unknown {
		t.Error("the join should know m > 0, and nothing of n")
	}
}

func TestJoinRemembersThatAThirdPathWentElsewhere(t *testing.T) {
	// if (c && d) return;
	s := newNumbers()
	c, d := s.NewBool(0), s.NewBool(0)
	a, b := take(take(nil, c, 1), sym.Not(d), 2), take(nil, sym.Not(c), 1)

	joined := constraint.FindFork(s.Space, a, b, 0).Join(a, b)
	if !joined.Feasible(c) || !joined.Feasible(d) || joined.Feasible(sym.And(c, d)) {
		t.Error("each of c and d may hold, but not both")
	}
}

func TestPathsThatNoTestTellsApartGetALostGate(t *testing.T) {
	s := newNumbers()
	p := take(nil, s.NewBool(0), 1)
	fork := constraint.FindFork(s.Space, p, p, sym.Varying)
	if !fork.Gate.Is(sym.Havoc) || !fork.Gate.Is(sym.Varying) || fork.Span.IsValid() {
		t.Errorf("gate with flags %b at %v", fork.Gate.Flags, fork.Span)
	}
}

func TestConditionSaysOnWhichPathSomethingHolds(t *testing.T) {
	s := newNumbers()
	known, lost := s.NewBool(0), s.NewBool(sym.Havoc)
	for _, c := range []struct {
		rule                 string
		gate, onA, onB, want sym.Value
	}{
		{"on both", known, s.One, s.One, s.One},
		{"on A", known, s.One, s.Zero, known},
		{"on B", known, s.Zero, s.One, sym.Not(known)},
		{"on neither", known, s.Zero, s.Zero, s.Zero},
		{"on A, and on B by a lost value", known, s.One, lost, known},
		{"on both sides of a lost gate", lost, s.One, s.One, s.One},
		{"on one side of a lost gate", lost, s.One, s.Zero, s.Zero},
	} {
		fork := constraint.FindFork(s.Space, take(nil, c.gate, 1), take(nil, sym.Not(c.gate), 1), 0)
		if got := fork.Condition(c.onA, c.onB); got != c.want {
			t.Errorf("%s: got %v, want %v", c.rule, got, c.want)
		}
	}
}

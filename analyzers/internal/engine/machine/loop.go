package machine

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
)

// MiddlePasses is the number of passes that stand for the middle of a loop that is followed pass by pass.
const MiddlePasses = 3

// Loop is a loop that is being executed.
type Loop struct {
	*flow.Loop
	Outer *Loop
	// Trips is the number of passes, or nil.
	Trips sym.Value
	// Parallel says that no pass may rely on another.
	Parallel bool
	// Counter is set if the loop is summarised, and runs through its passes.
	Counter *sym.Atom

	// The rest is for a loop that is followed pass by pass. Middle is the number of the arbitrary
	// pass, and InMiddle says that the present pass is one that stands for many.
	Middle   *sym.Atom
	InMiddle bool
	// Fills says that the first few passes differ from the others, and NeedsLast that the last may.
	Fills, NeedsLast bool
}

// NoteOffset tells the loops on whose pass an offset, which may be nil, depends that their last pass matters.
func (m *Machine) NoteOffset(offset sym.Value) {
	for l := m.Loop; l != nil && offset != nil && offset.Is(sym.Passing); l = l.Outer {
		l.NeedsLast = l.NeedsLast || l.InMiddle && offset.Mentions(func(a *sym.Atom) bool { return a == l.Middle })
	}
}

// NoteTest tells the loops whose last pass may decide a test otherwise than their middle did, and
// returns the test as it stands in this pass.
func (m *Machine) NoteTest(s *State, cond sym.Value) sym.Value {
	for l := m.Loop; l != nil && cond.Is(sym.Passing); l = l.Outer {
		k := l.Middle
		if !l.InMiddle {
			continue
		}
		if holds, ok := whileFilling(s.Facts, k, cond); ok {
			l.Fills, l.NeedsLast = true, true
			return m.Bool(holds)
		}
		if l.NeedsLast || k.Hi == nil || !cond.Mentions(func(a *sym.Atom) bool { return a == k }) {
			continue
		}
		bounded, hi := s.Facts.Decide(cond), k.Hi
		k.Hi = nil
		l.NeedsLast = s.Facts.Decide(cond) != bounded || l.Trips.IsConst() && l.Traits&flow.Offloads != 0
		k.Hi = hi
	}
	return cond
}

// whileFilling decides a test such as "i >= 2" as if the middle began at the second pass, as the
// state does: a pipeline is not read before it has been filled. It fails for other tests.
func whileFilling(facts sym.Facts, k *sym.Atom, cond sym.Value) (holds, ok bool) {
	d := sym.Inequality(cond)
	if d == nil || facts.Decide(cond) != sym.Unknown {
		return false, false
	}
	factor, rest, ok := d.Linear(k)
	if !ok || !factor.IsConst() || factor.Const == 0 || !rest.IsConst() || rest.Const*rest.Const > (MiddlePasses+1)*(MiddlePasses+1) {
		return false, false
	}
	return factor.Const+rest.Const >= 0, true
}

package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// enterMiddle stands in a pass of a new loop of n passes that is neither the first nor the last.
func (m rig) enterMiddle() (pass, n sym.Value) {
	k, n := m.NewAtom(sym.Counter, sym.Passing), m.Unknown(long)
	k.Lo, k.Hi = m.One, n.Plus(-2)
	m.Loop = &machine.Loop{Loop: &flow.Loop{}, Outer: m.Loop, Trips: n, Middle: k, InMiddle: true}
	return k.Value, n
}

func TestLastPassMattersToTheLoopWhoseCounterIsInAnOffset(t *testing.T) {
	m, _ := start()
	outer, _ := m.enterMiddle()
	m.enterMiddle()
	if m.NoteOffset(outer.Times(8)); !m.Loop.Outer.NeedsLast || m.Loop.NeedsLast {
		t.Errorf("outer = %v, inner = %v", m.Loop.Outer.NeedsLast, m.Loop.NeedsLast)
	}
}

func TestLastPassMattersIfItMayDecideATestOtherwise(t *testing.T) {
	m, s := start()
	i, n := m.enterMiddle()
	if m.NoteTest(s, sym.Compare(ir.Gt, i, m.Zero)); m.Loop.NeedsLast {
		t.Error("i > 0 holds in the last pass too")
	}
	if m.NoteTest(s, sym.Compare(ir.Lt, i, n.Plus(-1))); !m.Loop.NeedsLast {
		t.Error("i < n - 1 fails in the last pass")
	}
}

func TestPipelineIsNotReadBeforeItIsFilled(t *testing.T) {
	m, s := start()
	i, _ := m.enterMiddle()
	if got := m.NoteTest(s, sym.Compare(ir.Ge, i, m.Int(2))); got != m.Zero || !m.Loop.Fills {
		t.Errorf("i >= 2 is %v in the second pass; fills = %v", got, m.Loop.Fills)
	}
}

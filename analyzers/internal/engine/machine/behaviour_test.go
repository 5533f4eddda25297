package machine_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/ir"
)

func TestEachPathKnowsWhatItsOwnCallsDidUntilTheyJoin(t *testing.T) {
	f := &ir.Function{Callee: &ir.Callee{ID: "step"}, Body: &ir.Graph{}}
	program := &ir.Program{Functions: map[ir.ID]*ir.Function{"step": f}}
	m := rig{machine.New(program, flow.New(program, nil, nil))}
	s := m.begin(nil)
	o := m.malloc(s, "o")
	call := &machine.Call{Args: []machine.Argument{{Value: o.Address()}}}
	word := func(offset int64) constraint.Interval { return constraint.Bytes(m.Int(offset), 8) }
	callThat := func(s *machine.State, does func()) {
		before := s.Fork()
		does()
		s.NoteCall(f, call, before)
	}

	a, b := s.Fork().Split(m.NewBool(0), line(4))
	callThat(a, func() { a.Write(o, memory.Cell{Interval: word(0), Value: m.One}) })
	if b.Behaviour(f) != nil {
		t.Error("a path knows of its sibling's call")
	}
	callThat(b, func() { b.Write(o, memory.Cell{Interval: word(8), Value: m.One}) })
	joined := m.Join(a, b)
	if got := joined.Behaviour(f); got.Reshapes || !slices.Equal(got.Changed[o], []constraint.Interval{word(0), word(8)}) {
		t.Errorf("after the join: %+v, want both words changed", got)
	}

	callThat(joined, func() { m.mapToDevice(joined, o) })
	if !joined.Behaviour(f).Reshapes || a.Behaviour(f).Reshapes {
		t.Error("a call that maps must reshape, on its own path alone")
	}
}

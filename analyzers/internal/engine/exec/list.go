package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A loop that has built a linked list leaves a node for each pass that was followed. A loop that
// walks the list visits those, and they stand for all.

// cursor returns the pointer p of a loop like "while (p) p = p->next".
func cursor(l *flow.Loop) (flow.Variable, bool) {
	test, ok := l.Header.Exit.(*ir.Branch)
	if !ok {
		return flow.Variable{}, false
	}
	cond := test.Cond
	if comparison, ok := cond.(*ir.Binary); ok && comparison.Op == ir.Ne && ir.IsZero(comparison.Y) {
		cond = comparison.X
	}
	if load, ok := cond.(*ir.Load); ok && load.Type.IsPointer() {
		v := flow.VariableAt(load.Addr)
		return v, v.IsValid() && slices.Contains(l.Assigned, v)
	}
	return flow.Variable{}, false
}

// walkList follows a loop for as long as its cursor leads to known nodes. It returns the ways out so far,
// and the paths that have come to an unknown node. If the loop walks no list, that is just s.
func (r *loopRun) walkList(s *machine.State) (exits []edge, rest []*machine.State) {
	v, ok := cursor(r.loop.Loop)
	states := []*machine.State{s}
	if !ok || r.loop.Trips != nil || r.Summary != nil {
		return nil, states
	}
	for n := 0; n < maxExact && len(states) > 0; n++ {
		var next []*machine.State
		for _, s := range states {
			at := s.Facts.Simplify(r.Variable(s, v))
			if node, offset := s.Resolve(at); at != r.Zero && (node == nil || node.Class != event.Heap || !offset.IsConst()) {
				rest = append(rest, s)
				continue
			}
			latches, ways := r.pass(listPass+n, s, eitherWay)
			next, exits = append(next, latches...), append(exits, ways...)
		}
		states = r.Paths.JoinAll(next)
	}
	return exits, r.Paths.JoinAll(append(rest, states...))
}

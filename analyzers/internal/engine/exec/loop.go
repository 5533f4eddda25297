package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A loop with at most this many passes may be unrolled.
const maxUnrolled = 6

// loops executes the loops of one entry.
type loops struct {
	*Interpreter
	// stepwise holds the loops that turned out to reach a directive by a way that flow did not see.
	stepwise map[*flow.Loop]bool
	middles  map[middleKey]*sym.Atom
}

func newLoops(x *Interpreter) loops {
	return loops{x, map[*flow.Loop]bool{}, map[middleKey]*sym.Atom{}}
}

// loopRun is one execution of a loop.
type loopRun struct {
	*Interpreter
	loop  *machine.Loop
	graph *flow.Graph
	// starts and strides belong to the loop's Inductions.
	starts, strides []sym.Value
}

// run executes a loop and returns the ways out of it.
func (x *loops) run(g *flow.Graph, l *flow.Loop, s *machine.State) []edge {
	defer x.Restore(x.Scope)
	x.AtExit(l.Header)
	r := loopRun{Interpreter: x.Interpreter, graph: g, loop: &machine.Loop{Loop: l, Outer: x.Loop, Parallel: x.SharedOut == g && l.Parent == nil}}
	for _, induction := range l.Inductions {
		r.starts = append(r.starts, x.Variable(s, induction.Variable))
		r.strides = append(r.strides, x.Probe(s.Fork(), induction.Step))
	}
	r.loop.Trips = r.tripCount(s)
	x.Loop = r.loop
	if trips := r.loop.Trips; trips != nil && s.Facts.Decide(sym.Compare(ir.Le, trips, x.Zero)) == sym.Yes {
		_, exits := r.pass(0, s, forceOutside)
		return exits
	}
	if !x.needsPasses(r.loop, s) {
		if exits, ok := r.summarise(s); ok {
			return exits
		}
		x.stepwise[l] = true
	}
	return (&passes{loopRun: r}).follow(s)
}

func isShort(l *machine.Loop) bool {
	return l.Trips != nil && l.Trips.IsConst() && l.Trips.Const <= maxUnrolled
}

func (x *loops) needsPasses(l *machine.Loop, s *machine.State) bool {
	switch {
	case x.Kernel != nil || x.Summary != nil:
		return false
	case l.Traits&flow.Offloads != 0 || x.stepwise[l.Loop]:
		return true
	}
	swapsPointers := slices.ContainsFunc(l.Assigned, func(v flow.Variable) bool {
		if !v.Type().IsPointer() {
			return false
		}
		o, _ := s.Resolve(x.Variable(s, v))
		return o != nil && !o.HasUnknownOrigin() && o.Constant == nil && l.Trips != nil
	})
	return swapsPointers || l.Traits&flow.Allocates != 0 || l.Traits&flow.Waits != 0 && len(s.Pending().Operations) > 0 ||
		isShort(l) && l.Traits&flow.StoresPointers != 0
}

// pass executes the nth pass.
func (r *loopRun) pass(n int, s *machine.State, mode headerMode) (latches []*machine.State, exits []edge) {
	defer r.Restore(r.Scope)
	r.Context = r.Pass(r.loop.Header, n)
	w := walk{Interpreter: r.Interpreter, graph: r.graph, loop: r.loop.Loop, mode: mode, queue: []edge{{r.loop.Header, s}}}
	w.run()
	return w.latches, w.exits
}

// enterPass gives the induction variables their values after n passes.
func (r *loopRun) enterPass(s *machine.State, n sym.Value) {
	for i, induction := range r.loop.Inductions {
		r.SetVariable(s, induction.Variable, r.starts[i].Add(r.strides[i].Mul(n)))
	}
}

// enterAnyPass is enterPass for a counter. The numbers that the loop assigns by name become unknown.
func (r *loopRun) enterAnyPass(s *machine.State, counter *sym.Atom) {
	r.enterPass(s, counter.Value)
	for _, v := range r.loop.Assigned {
		if !v.Type().IsPointer() && !memory.IsUndefined(r.Variable(s, v)) {
			r.SetVariable(s, v, r.NewAtom(sym.Symbol, sym.Varying).Value)
		}
	}
}

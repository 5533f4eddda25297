package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A loop may be unrolled if it has at most maxUnrolled passes, or at most maxExact if it runs through
// pointers that are known one by one.
const (
	maxUnrolled = 6
	maxExact    = 32
)

// loops executes the loops of one entry.
type loops struct {
	*Interpreter
	plans    map[*flow.Loop]*plan
	counters map[counterKey]*sym.Atom
}

// plan is what earlier runs of a loop have shown, and flow could not see.
type plan struct {
	// stepwise says that it cannot be summarised, and unrolls that it runs through known pointers.
	stepwise, unrolls   bool
	sweeps, neverSweeps bool
}

// counterKey gives loops with the same number of passes the same counter, so that one releases the
// sections that another mapped.
type counterKey struct {
	trips  sym.Value
	depth  int
	sweeps bool
}

func newLoops(x *Interpreter) loops {
	return loops{x, map[*flow.Loop]*plan{}, map[counterKey]*sym.Atom{}}
}

func (x *loops) plan(l *flow.Loop) *plan {
	if x.plans[l] == nil {
		x.plans[l] = &plan{}
	}
	return x.plans[l]
}

// counter returns the number of an arbitrary pass of a loop. A new one gets its bounds from limit.
func (x *loops) counter(l *machine.Loop, sweeps bool, limit func(*sym.Atom)) *sym.Atom {
	key := counterKey{trips: l.Trips, sweeps: sweeps}
	for outer := l.Outer; outer != nil; outer = outer.Outer {
		if outer.Trips == l.Trips {
			key.depth++
		}
	}
	k := x.counters[key]
	if k == nil || l.Trips == nil {
		k = x.NewAtom(sym.Counter, sym.Passing)
		limit(k)
		x.counters[key] = k
	}
	return k
}

// loopRun is one execution of a loop.
type loopRun struct {
	*Interpreter
	loop  *machine.Loop
	graph *flow.Graph
	// starts and strides belong to the loop's Inductions.
	starts, strides []sym.Value
	// bound, if set, gives the loop's Bound for a pass.
	bound func(*sym.Atom) sym.Value
	// swept says that a sweep has been tried.
	swept bool
}

// run executes a loop and returns the ways out of it.
func (x *loops) run(g *flow.Graph, l *flow.Loop, s *machine.State) (exits []edge) {
	defer x.Restore(x.Scope)
	x.AtExit(l.Header)
	r := loopRun{Interpreter: x.Interpreter, graph: g, loop: &machine.Loop{Loop: l, Outer: x.Loop, Parallel: x.SharedOut == g && l.Parent == nil, Began: x.Now()}}
	for _, induction := range l.Inductions {
		r.starts = append(r.starts, x.Variable(s, induction.Variable))
		r.strides = append(r.strides, x.stride(s.Fork(), induction))
	}
	r.loop.Trips = r.tripCount(s)
	x.Loop = r.loop
	x.RelyOnOffset(r.loop.Trips)
	if trips := r.loop.Trips; trips != nil && s.Facts.Decide(sym.Compare(ir.Le, trips, x.Zero)) == sym.Yes {
		x.noteUnreachedCode(s, g, l.Header)
		_, exits = r.pass(0, s, forceOutside)
		return exits
	}
	if r.isInLedger() {
		leave := r.addToLedger(s)
		defer func() { leave(exits) }()
	}
	earlier := s.Pending().Operations
	exits, unstaged := r.followStages(s)
	for _, s := range unstaged {
		ways, rest := r.walkList(s)
		exits = append(exits, ways...)
		for _, s := range rest {
			exits = append(exits, r.runAsPlanned(s, x.plan(l))...)
		}
	}
	r.keepUnwaited(earlier, exits)
	return exits
}

// stride evaluates an induction's step in a state that is thrown away.
func (x *loops) stride(s *machine.State, induction flow.Induction) sym.Value {
	for _, query := range induction.Queries {
		s = x.call(s, query)[0]
	}
	return x.Probe(s, induction.Step)
}

func (r *loopRun) runAsPlanned(s *machine.State, plan *plan) []edge {
	for {
		if exits, ok := r.attempt(s, plan); ok {
			return exits
		}
	}
}

// attempt runs the loop as planned. If it fails, it has changed the plan.
func (r *loopRun) attempt(s *machine.State, plan *plan) (exits []edge, ok bool) {
	l := r.loop
	*l = machine.Loop{Loop: l.Loop, Outer: l.Outer, Trips: l.Trips, Parallel: l.Parallel, Began: l.Began}
	switch {
	case plan.unrolls && isExact(l), l.Trips == r.One && r.Summary == nil:
		return r.unroll(s), true
	case !r.loops.needsPasses(l, s):
		l.Start = s.Memory()
		if exits, ok = r.summarise(s); !ok && !r.findsPointers(plan) {
			plan.stepwise, plan.sweeps = true, l.Found.Elements && !plan.neverSweeps
		}
		return exits, ok
	case isShort(l), isExact(l) && len(l.Selectors) > 0:
		return r.unroll(s), true
	case plan.sweeps && !r.swept:
		r.swept = true
		return r.sweep(s)
	}
	l.Start, l.MaySweep = s.Memory(), !plan.neverSweeps && !r.swept
	if exits, ok = (&passes{loopRun: *r}).follow(s.Fork()); !ok && !r.findsPointers(plan) {
		plan.sweeps = true
	}
	return exits, ok
}

// findsPointers reports whether the passes have shown that the loop is to be unrolled, and plans that.
func (r *loopRun) findsPointers(plan *plan) bool {
	found := r.loop.Found.Pointers && isExact(r.loop)
	plan.unrolls = plan.unrolls || found
	return found
}

// awaitsUnrolling reports whether this pass of l, or of a loop around it, is a trial that will be thrown away.
func awaitsUnrolling(l *machine.Loop) bool {
	return l != nil && (l.Found.Pointers && isExact(l) && l.Element == nil || awaitsUnrolling(l.Outer))
}

func isExact(l *machine.Loop) bool {
	return l.Trips != nil && l.Trips.IsConst() && l.Trips.Const <= maxExact
}

func isShort(l *machine.Loop) bool {
	return l.Trips != nil && l.Trips.IsConst() && l.Trips.Const <= maxUnrolled
}

func (x *loops) needsPasses(l *machine.Loop, s *machine.State) bool {
	switch {
	case x.Kernel != nil || x.Summary != nil:
		return false
	case l.Traits&flow.Offloads != 0 || x.plan(l.Loop).stepwise:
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
	if r.isInLedger() && mode != forceOutside {
		end := r.Ledger.StartPass(s.Branch)
		defer func() { end(len(latches) > 0) }()
	}
	w := walk{Interpreter: r.Interpreter, graph: r.graph, loop: r.loop.Loop, mode: mode, queue: []edge{{r.loop.Header, s}}}
	w.run()
	return w.latches, w.exits
}

// enterPass gives the induction variables their values after n passes.
func (r *loopRun) enterPass(s *machine.State, n sym.Value) {
	r.loop.Pass = n
	for i, induction := range r.loop.Inductions {
		r.SetVariable(s, induction.Variable, r.starts[i].Add(r.strides[i].Mul(n)))
	}
}

// enterAnyPass is enterPass for a counter. The numbers that the loop assigns by name become unknown.
func (r *loopRun) enterAnyPass(s *machine.State, counter *sym.Atom) {
	r.enterPass(s, counter.Value)
	r.forgetAssigned(s, sym.Varying)
}

func (r *loopRun) forgetAssigned(s *machine.State, flags sym.Flags) {
	for _, v := range r.loop.Assigned {
		if !v.Type().IsPointer() && !memory.IsUndefined(r.Variable(s, v)) {
			r.SetVariable(s, v, r.NewAtom(sym.Symbol, flags).Value)
		}
	}
}

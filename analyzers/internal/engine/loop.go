package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// activeLoop is a loop that is being executed.
type activeLoop struct {
	*flow.Loop
	graph *flow.Graph
	outer *activeLoop
	// starts and steps belong to Inductions, and trips is the number of passes or nil.
	starts, steps []value
	trips         value

	// counter runs through the passes of a summarised loop.
	counter *sym.Atom
	// parallel says that no pass may rely on another.
	parallel bool
	// middleCounter is the number of the arbitrary pass, and needsLast says that the last pass may
	// do what that one does not.
	middleCounter *sym.Atom
	// fills says that the first few passes differ from the others.
	fills     bool
	needsLast bool
	// inMiddle says that the pass stands for many.
	inMiddle bool
}

// A loop with at most this many passes may be unrolled.
const maxUnrolled = 6

// runLoop executes a loop and returns the ways out of it.
func (x *machine) runLoop(g *flow.Graph, l *flow.Loop, s *state) []edge {
	defer x.restore(x.scope)
	x.instr, x.block, x.serial = nil, l.Header, 0
	active := &activeLoop{Loop: l, graph: g, outer: x.loop}
	active.parallel = x.shares == g && l.Parent == nil
	for _, induction := range l.Inductions {
		active.starts = append(active.starts, x.variable(s, induction.Variable))
		active.steps = append(active.steps, x.probe(func() value { return x.eval(s.fork(), induction.Step) }))
	}
	active.trips = x.tripCount(active, s)
	x.loop = active
	if active.trips != nil && s.facts.Decide(sym.Compare(ir.Le, active.trips, x.Zero)) == sym.Yes {
		_, exits := x.pass(active, 0, s, forceOutside)
		return exits
	}
	if !x.needsPasses(active, s) {
		if exits, ok := x.summarise(active, s); ok {
			return exits
		}
		x.stepwise[l] = true
	}
	return x.followPasses(active, s)
}

func (x *machine) needsPasses(l *activeLoop, s *state) bool {
	few := l.trips != nil && l.trips.IsConst() && l.trips.Const <= maxUnrolled
	switch {
	case x.kernel != nil:
		return false
	case l.Traits&flow.Offloads != 0 || x.stepwise[l.Loop]:
		return x.region == nil
	case x.region != nil:
		return false
	}
	swapsPointers := slices.ContainsFunc(l.Assigned, func(v flow.Variable) bool {
		if !v.Type().IsPointer() {
			return false
		}
		o, _ := x.resolve(s, x.variable(s, v))
		return o != nil && !o.isForeign() && !o.constant && l.trips != nil
	})
	return swapsPointers || l.Traits&flow.Allocates != 0 || l.Traits&flow.Waits != 0 && len(s.async.pending) > 0 ||
		few && l.Traits&flow.StoresPointers != 0
}

// pass executes the nth pass of a loop.
func (x *machine) pass(l *activeLoop, n int, s *state, mode headerMode) (latches []*state, exits []edge) {
	defer x.restore(x.scope)
	x.now = x.momentOf(momentKey{parent: x.now, block: l.Header, n: -1 - n})
	w := walk{machine: x, graph: l.graph, loop: l.Loop, mode: mode, queue: []edge{{l.Header, s}}}
	w.run()
	return w.latches, w.exits
}

func (x *machine) probe(compute func() value) value {
	quiet := x.quiet
	x.quiet = true
	defer func() { x.quiet = quiet }()
	return compute()
}

// variable reads a variable with no effect.
func (x *machine) variable(s *state, v flow.Variable) value {
	o, offset := x.resolve(s, x.eval(s, v.Address()))
	return x.read(s, o, offset, scalarSize(v.Type()), v.Type().IsPointer())
}

func (x *machine) setVariable(s *state, v flow.Variable, to value) {
	o, offset := x.resolve(s, x.eval(s, v.Address()))
	x.write(s, o, cell{interval: interval{offset, offset.Plus(scalarSize(v.Type()))}, value: to, pointer: v.Type().IsPointer()})
}

// enterPass gives the induction variables their values after n passes.
func (x *machine) enterPass(l *activeLoop, s *state, n value) {
	for i, induction := range l.Inductions {
		x.setVariable(s, induction.Variable, l.starts[i].Add(l.steps[i].Mul(n)))
	}
}

// varyNumbers makes the numbers that the loop assigns by name unknown.
func (x *machine) varyNumbers(l *activeLoop, s *state) {
	for _, v := range l.Assigned {
		if !v.Type().IsPointer() && !isUndefined(x.variable(s, v)) {
			x.setVariable(s, v, x.NewAtom(sym.Symbol, sym.Varying).Value)
		}
	}
}

// tripCount evaluates the loop's test for an arbitrary pass and solves it for the pass's number.
func (x *machine) tripCount(l *activeLoop, entry *state) value {
	inside, tests := loopTest(l.graph, l.Loop)
	if !tests || len(l.Inductions) == 0 || x.flow.BlockTraits(l.Header)&(flow.Offloads|flow.Waits) != 0 {
		return nil
	}
	defer x.restore(x.scope)
	x.quiet, x.now = true, x.momentOf(momentKey{parent: x.now, block: l.Header})
	s, counter := entry.fork(), x.NewAtom(sym.Counter, sym.Varying)
	x.enterPass(l, s, counter.Value)
	x.varyNumbers(l, s)
	states := x.runInstrs(l.Header, s, func(*ir.Call, *state) {})
	if len(states) != 1 {
		return nil
	}
	margin, exact := x.margin(states[0], l.Header.Exit.(*ir.Branch).Cond, inside)
	if margin == nil {
		return nil
	}
	factor, room, ok := margin.Linear(counter)
	ofThisLoop := func(a *sym.Atom) bool {
		return a.ID >= counter.ID && a.Flags&sym.Varying != 0 && a.Kind != sym.Operation && a.Kind != sym.Choice && a.Kind != sym.Test
	}
	if !ok || factor == x.Zero || room.Mentions(ofThisLoop) || factor.Mentions(ofThisLoop) || room.Base() != nil {
		return nil
	}
	var trips value
	switch step := factor.Times(-1); {
	case exact:
		if trips, ok = room.Exact(step); !ok {
			return nil
		}
	case entry.facts.Decide(sym.Compare(ir.Lt, room, x.Zero)) == sym.Yes:
		return x.Zero
	case !entry.facts.AtMost(x.Zero, step):
		return nil
	default:
		trips = room.Div(step).Plus(1)
	}
	trips.MarkSize()
	return trips
}

// margin returns d such that the loop goes on while d >= 0 or, if exact, while d != 0.
func (x *machine) margin(s *state, test ir.Expr, inside bool) (d value, exact bool) {
	// The operands are taken as written where possible, since a comparison with a choice splits up.
	if compare, ok := test.(*ir.Binary); ok && inside && !compare.Float && compare.Op >= ir.Lt {
		d = x.eval(s, compare.Y).Sub(x.eval(s, compare.X))
		if compare.Op >= ir.Gt {
			d = d.Times(-1)
		}
		if compare.Op == ir.Lt || compare.Op == ir.Gt {
			d = d.Plus(-1)
		}
		return d, false
	}
	cond := sym.Truth(x.eval(s, test))
	if !inside {
		cond = sym.Not(cond)
	}
	if d = sym.Disequality(cond); d != nil {
		return d, true
	}
	return sym.Inequality(cond), false
}

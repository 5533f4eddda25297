package races

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// nest is one run of the loops that a directive shares out.
type nest struct {
	loops []*flow.Loop
	// starts holds the symbol for each counter whose first value is not known.
	starts []sym.Value
}

// iteration is one pass of each loop of a nest.
type iteration struct {
	*nest
	// passes counts from 0, or is lastPass.
	passes []int64
	// The rest is filled in as the loops are entered. numbers holds the passes with lastPass worked out.
	// An element of trips is nil if it is not known.
	numbers, trips []sym.Value
	counters       []event.Counter
	end            *path
}

const lastPass = -1

// depthOf returns the place of a loop in the nest of an iteration, which may be nil, or -1.
func (it *iteration) depthOf(l *flow.Loop) int {
	if it == nil {
		return -1
	}
	return slices.Index(it.loops, l)
}

// loopsOf returns the nest of a construct, which is shorter than it should be if a loop has no counter.
func (x *execution) loopsOf(c *construct) (loops []*flow.Loop) {
	var outer *flow.Loop
	for _, l := range x.flow.Graph(c.Body).Loops {
		if len(loops) < c.loops && l.Parent == outer {
			if len(l.Counters) == 0 {
				break
			}
			loops, outer = append(loops, l), l
		}
	}
	return loops
}

// countersOf returns the variables of a construct's loops that are declared outside it.
func (x *execution) countersOf(c *construct) (counters []flow.Variable) {
	for _, l := range x.loopsOf(c) {
		if !x.host.declaredIn(c.Directive)[l.Counters[0].Local] {
			counters = append(counters, l.Counters[0])
		}
	}
	return counters
}

// sample returns the iterations that stand for a nest: the first, the last, and the second with its neighbours.
func sample(depth int, extra []int64) (passes [][]int64) {
	all := func(pass int64) []int64 { return slices.Repeat([]int64{pass}, depth) }
	passes = [][]int64{all(0), all(1)}
	for axis := range depth {
		for _, pass := range [...]int64{0, 2} {
			if neighbour := all(1); depth > 1 || pass > 0 {
				neighbour[axis] = pass
				passes = append(passes, neighbour)
			}
		}
	}
	for i := 0; depth == 1 && i < len(extra); i++ {
		passes = append(passes, all(extra[i]))
	}
	return append(passes, all(lastPass))
}

func (x *execution) runIterations(p *path, c *construct) (ends []*path) {
	loops := &nest{loops: x.loopsOf(c), starts: make([]sym.Value, c.loops)}
	if len(loops.loops) < c.loops {
		return nil
	}
	chosen := sample(c.loops, x.extra[c.Directive])
	if x.steps > maxSteps/8 {
		chosen = chosen[:2]
	}
	for _, passes := range chosen {
		it := &iteration{nest: loops, passes: passes}
		x.runWork(p, c, it)
		ends = append(ends, it.end)
	}
	return ends
}

// runIteration runs the one pass of a loop that the walk's iteration has.
func (w *walk) runIteration(l *flow.Loop, depth int, p *path) {
	it := w.iteration
	counter := l.Inductions[slices.IndexFunc(l.Inductions, func(i flow.Induction) bool { return i.Variable == l.Counters[0] })]
	address, t := w.addressOf(counter.Variable), counter.Type()
	start, step := w.read(p, address, t, func() string { return "" }), w.evalQuietly(p, counter.Step)
	if start.exact == nil {
		if it.starts[depth] == nil {
			it.starts[depth] = w.NewAtom(sym.Symbol, 0).Value
		}
		start.exact, start.source = it.starts[depth], start.source&byIdentity
	}
	if step.exact == nil {
		return
	}
	set := func(pass sym.Value) value {
		v := value{exact: start.exact.Add(step.exact.Mul(pass)), block: start.block, source: start.source | step.source | byIteration}
		w.write(p, address, t.Size, v)
		return v
	}
	trips := w.tripCount(l, p, set)
	number := w.Int(it.passes[depth])
	if it.passes[depth] == lastPass {
		// It must be none of the others.
		const others = 3
		if trips == nil || trips.IsConst() && trips.Const <= others {
			return
		}
		number = trips.Plus(-1)
		p.assume(sym.Compare(ir.Gt, trips, w.Int(others)))
	}
	it.numbers, it.trips = append(it.numbers, number), append(it.trips, trips)
	it.counters = append(it.counters, event.Counter{Name: ir.Spell(counter.Address()), Value: spell(set(number))})
	if end, _ := w.pass(l, p); end != nil {
		it.end = end
	}
}

// tripCount solves a loop's test for the number of its passes, or returns nil. set gives the counter its value in a pass.
func (w *walk) tripCount(l *flow.Loop, p *path, set func(sym.Value) value) sym.Value {
	branch, ok := l.Header.Exit.(*ir.Branch)
	if !ok || len(l.Header.Instrs) > 0 {
		return nil
	}
	pass := w.NewAtom(sym.Symbol, 0)
	set(pass.Value)
	test := w.evalQuietly(p, branch.Cond)
	if test.exact == nil {
		return nil
	}
	margin := sym.Inequality(sym.Truth(test.exact))
	if margin == nil {
		return nil
	}
	factor, room, ok := margin.Linear(pass)
	if !ok || !factor.IsConst() || factor.Const >= 0 || factor.Const != -1 && !room.IsConst() {
		return nil
	}
	return room.Div(factor.Times(-1)).Plus(1)
}

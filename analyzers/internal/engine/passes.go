package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A loop that offloads is followed through its first pass, then through up to three consecutive
// passes from the middle until the state repeats, and then through its last pass.
const (
	middlePasses = 3
	costlyPass   = 1000
)

// counterKey gives loops with the same number of passes the same middle, so that one releases
// the sections that another mapped.
type counterKey struct {
	trips value
	depth int
}

type passes struct {
	*machine
	*activeLoop
	exits []edge
	// costly says that numbers are forgotten at once, to save a pass.
	costly     bool
	fillsTable bool
}

func (x *machine) followPasses(l *activeLoop, entry *state) []edge {
	p := passes{machine: x, activeLoop: l}
	if l.trips != nil && l.trips.IsConst() && l.trips.Const <= maxUnrolled {
		p.unroll(entry)
		return p.exits
	}
	p.enterPass(l, entry, x.Zero)
	before := x.entry.steps
	firsts := x.joinAll(p.run(0, entry.fork(), preferInside))
	p.costly = x.entry.steps-before > costlyPass
	for _, first := range firsts {
		if l.trips != nil && first.facts.Decide(sym.Compare(ir.Le, l.trips, x.One)) == sym.Yes {
			p.finish(first)
			continue
		}
		if p.costly {
			p.widen(entry, first)
		}
		p.middle(first)
	}
	return p.exits
}

func (p *passes) run(n int, s *state, mode headerMode) []*state {
	if p.trips != nil && mode != forceOutside {
		mode = forceInside
	}
	latches, exits := p.pass(p.activeLoop, n, s, mode)
	p.exits = append(p.exits, exits...)
	return latches
}

// finish leaves a counted loop after all its passes.
func (p *passes) finish(s *state) {
	p.enterPass(p.activeLoop, s, p.trips)
	p.run(maxUnrolled+1, s, forceOutside)
}

func (p *passes) hurried() bool { return p.entry.steps > p.entry.budget }

func (p *passes) unroll(entry *state) {
	states := []*state{entry}
	for n := range int(p.trips.Const) {
		var next []*state
		for _, s := range states {
			next = append(next, p.run(n, s.fork(), forceInside)...)
		}
		next = p.joinAll(next)
		settled := n > 0 && len(states) == 1 && len(next) == 1 && !p.UsesCounter && p.repeats(states[0], next[0]) && !p.widen(states[0], next[0].fork())
		if states = next; settled {
			break
		}
		if p.hurried() && len(states) > 0 {
			states = []*state{p.abandon(entry, p.joinInto(states))}
			break
		}
	}
	for _, s := range states {
		p.finish(s)
	}
}

// abandon gives up on all that the passes so far have changed.
func (p *passes) abandon(before, after *state) *state {
	p.journal.cutoff(p.frame.function, event.StepBound)
	s := after.fork()
	p.widen(before, s)
	p.eachChange(before, after, func(o *object, a, b *content) {
		if a != nil && b != nil && slices.EqualFunc(a.mappings, b.mappings, (*mapping).sameEntry) {
			p.wipeAll(s, o)
		} else if o.host == nil {
			p.obscure(s, o)
		}
	})
	p.blurRotation(before, s)
	s.async.pending = nil
	return s
}

func (p *passes) chooseMiddle() *sym.Atom {
	key := counterKey{trips: p.trips}
	for l := p.outer; l != nil; l = l.outer {
		if l.trips == p.trips {
			key.depth++
		}
	}
	k := p.counters[key]
	if k == nil || p.trips == nil {
		k = p.NewAtom(sym.Counter, sym.Passing)
		k.Lo, k.Odd = p.One, true
		if p.trips != nil {
			k.Hi, k.Reach = p.trips.Plus(-1-middlePasses), p.trips.Plus(-2)
		}
		p.counters[key] = k
	}
	return k
}

// middle continues from the state after the first pass.
func (p *passes) middle(first *state) {
	k := p.chooseMiddle()
	p.middleCounter = k
	// after[i] has i+1 passes behind it, give or take an even number.
	after, period := []*state{first}, 0
	for n := 0; n < middlePasses && period == 0; n++ {
		s := after[n].fork()
		p.enterPass(p.activeLoop, s, k.Value.Plus(int64(n)))
		p.inMiddle = true
		s = p.joinInto(p.balanced(after[n], p.run(n+1, s, preferInside)))
		if p.inMiddle = false; s == nil {
			return
		}
		for _, row := range p.newRows(after[n], s, sym.Passing) {
			// Of a table, only the first row is followed.
			p.escape(s, row.address())
			row.laterRow = true
			p.fillsTable = true
		}
		widened := p.widen(after[n], s)
		switch after = append(after, s); {
		case p.hurried():
			after[n+1], period = p.abandon(after[n], s), 1
		case (widened && !p.costly || p.fills) && n+1 < middlePasses:
		case p.repeats(after[n], s):
			period = 1
		case n > 0 && p.repeats(after[n-1], s):
			period = 2
		}
	}
	last := len(after) - 1
	if period == 0 {
		p.blurRotation(after[last-1], after[last])
	}
	if period != 2 {
		p.conclude(after[last], period == 0 || p.needsLast || p.UsesCounter && !p.costly)
		return
	}
	odd, even := after[last-last%2], after[last-1+last%2]
	parity := p.NewBool(0)
	if p.trips != nil {
		parity = sym.Truth(p.trips.Plus(-1).Rem(p.Int(2)))
	}
	for _, phase := range [...]struct {
		state *state
		cond  value
	}{{odd, parity}, {even, sym.Not(parity)}} {
		// The older state must not look like an ancestor of the newer.
		phase.state.path = after[last].path
		if s, _ := phase.state.fork().split(phase.cond, p.testSpan()); s != nil {
			p.conclude(s, true)
		}
	}
}

func (p *passes) testSpan() ir.Span {
	if test, ok := p.Header.Exit.(*ir.Branch); ok {
		return test.Span
	}
	return ir.Span{}
}

// conclude leaves the loop from a state in its middle.
func (p *passes) conclude(s *state, lastPass bool) {
	if p.trips == nil {
		if _, tests := loopTest(p.graph, p.Loop); tests {
			p.leaveByTest(s)
		}
		return
	}
	states := []*state{s}
	if lastPass && !p.fillsTable && !p.hurried() {
		p.enterPass(p.activeLoop, s, p.trips.Plus(-1))
		states = p.joinAll(p.run(middlePasses+1, s, forceInside))
	}
	for _, s := range states {
		p.finish(s)
	}
}

// leaveByTest leaves a loop that is not counted, which ends some time even if its test says not yet.
func (p *passes) leaveByTest(s *state) {
	found := len(p.exits)
	if p.run(maxUnrolled+1, s.fork(), preferOutside); len(p.exits) == found {
		p.run(maxUnrolled+1, s, forceOutside)
	}
}

// repeats reports whether a pass left the mappings, pointers and pending work as it found them.
func (p *passes) repeats(before, after *state) bool {
	same := slices.EqualFunc(before.async.sites(), after.async.sites(), func(a, b ir.Span) bool { return a == b })
	p.eachChange(before, after, func(o *object, a, b *content) {
		switch {
		case !same || o.host != nil:
		case a == nil || b == nil:
			same = b == nil || len(b.mappings) == 0 || b.vague || o.isForeign()
		default:
			same = a.vague == b.vague && sameStains(a.stains, b.stains) && !p.repointed(before, o, a, b) &&
				slices.EqualFunc(a.mappings, b.mappings, func(m, n *mapping) bool { return m.sameEntry(n) && sameStains(m.stains, n.stains) })
		}
	})
	return same
}

func sameStains(a, b []stain) bool {
	within := func(these, those []stain) bool {
		return !slices.ContainsFunc(these, func(st stain) bool { return !st.is(sym.Passing) && !slices.ContainsFunc(those, st.sameDefect) })
	}
	return within(a, b) && within(b, a)
}

// repointed reports whether a pointer in o now leads to another object that was there before.
func (p *passes) repointed(before *state, o *object, a, b *content) bool {
	return slices.ContainsFunc(b.cells, func(c cell) bool {
		return c.kind == scalarCell && c.pointer && p.pointApart(c.value, p.readCells(before, o, a.cells, c.interval, true)) &&
			p.content(before, p.objectAt(c.value.Base())) != nil
	})
}

// blurRotation gives up on pointers that take turns in a cycle that is too long to follow.
func (p *passes) blurRotation(before, after *state) {
	p.eachChange(before, after.fork(), func(o *object, a, b *content) {
		if a != nil && b != nil && o.host == nil && p.repointed(before, o, a, b) {
			p.forget(after, o, interval{}, true, sym.Havoc)
		}
	})
}

// widen forgets the numbers that pile up from pass to pass, and reports whether there were any
// whose new values the passes have yet to see.
func (p *passes) widen(before, after *state) (widened bool) {
	p.eachChange(before, after.fork(), func(o *object, a, b *content) {
		if a == nil || b == nil || slices.ContainsFunc(p.Inductions, func(i flow.Induction) bool {
			return i.Local != nil && i.Local == o.local || i.Global != nil && o.global != nil && i.Global.ID == o.global.ID
		}) {
			return
		}
		for _, c := range b.cells {
			if c.kind != scalarCell || c.is(sym.Passing) || slices.Contains(a.cells, c) {
				continue
			}
			if old := p.readCells(before, o, a.cells, c.interval, c.pointer); accumulates(old, c.value) {
				widened = widened || !old.Is(sym.Havoc) && c.value.Sub(old).Newest(func(a *sym.Atom) bool { return a.Kind == sym.Symbol && a.X != nil }) == nil
				c.value = p.blur(old, c.value, sym.Havoc|sym.Passing)
				p.write(after, o, c)
			}
		}
	})
	return widened
}

func accumulates(old, now value) bool {
	switch {
	case old == now || old.IsBool() && now.IsBool() || old.Base() != now.Base():
		return false
	case old.IsConst():
		return now.IsConst() || now.Newest(func(a *sym.Atom) bool { return a.Kind == sym.Choice || a.Bool }) != nil
	}
	return now.Mentions(func(a *sym.Atom) bool {
		return a.Kind != sym.Counter && old.Newest(func(b *sym.Atom) bool { return a == b }) != nil
	}) && now.Newest(func(a *sym.Atom) bool { return a.Kind == sym.Counter }) == nil
}

// noteOffset tells the loops whose counter an offset depends on that their last pass matters.
func (x *machine) noteOffset(offset value) {
	for l := x.loop; l != nil && offset != nil && offset.Is(sym.Passing); l = l.outer {
		l.needsLast = l.needsLast || l.inMiddle && offset.Mentions(func(a *sym.Atom) bool { return a == l.middleCounter })
	}
}

// noteTest tells the loops whose last pass may decide a test otherwise than their middle did, and
// returns the test as it stands in this pass.
func (x *machine) noteTest(s *state, cond value) value {
	for l := x.loop; l != nil && cond.Is(sym.Passing); l = l.outer {
		k := l.middleCounter
		if !l.inMiddle {
			continue
		}
		if early := x.whileFilling(s, k, cond); early != nil {
			l.fills, l.needsLast = true, true
			return early
		}
		if l.needsLast || k.Hi == nil || !cond.Mentions(func(a *sym.Atom) bool { return a == k }) {
			continue
		}
		bounded, hi := s.facts.Decide(cond), k.Hi
		k.Hi = nil
		l.needsLast = s.facts.Decide(cond) != bounded || l.trips.IsConst() && l.Traits&flow.Offloads != 0
		k.Hi = hi
	}
	return cond
}

// whileFilling decides a test such as "i >= 2" as if the middle began at the second pass, as the
// state does: a pipeline is not read before it has been filled. For other tests it returns nil.
func (x *machine) whileFilling(s *state, k *sym.Atom, cond value) value {
	d := sym.Inequality(cond)
	if d == nil || s.facts.Decide(cond) != sym.Unknown {
		return nil
	}
	factor, rest, ok := d.Linear(k)
	if !ok || factor == x.Zero || !factor.IsConst() || !rest.IsConst() || rest.Const*rest.Const > (middlePasses+1)*(middlePasses+1) {
		return nil
	}
	return x.boolean(factor.Const+rest.Const >= 0)
}

// newRows returns the objects that a pass made and put in a table, at a place that has the flags.
func (x *machine) newRows(before, after *state, flags sym.Flags) (rows []*object) {
	x.eachChange(before, after, func(_ *object, a, b *content) {
		for i := 0; a != nil && b != nil && i < len(b.cells); i++ {
			if c := b.cells[i]; c.kind == scalarCell && c.is(flags) {
				rows = x.targets(c.value, rows)
			}
		}
	})
	return filter(rows, func(row *object) bool {
		return !row.isLasting() && x.content(before, row) == nil && x.content(after, row) != nil
	})
}

package exec

import (
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A loop that offloads is followed through its first pass, then through up to three consecutive
// passes from the middle until the state repeats, and then through its last pass.

// If the first pass takes more steps than this, two shortcuts save passes: numbers are widened at once, and
// the state counts as repeating even if more ranges of the same copies have become stale.
const costlyPass = 1000

// passes is a loop that is followed pass by pass.
type passes struct {
	loopRun
	exits              []edge
	costly, fillsTable bool
}

// follow runs the passes and returns the ways out. It fails if they show a better way to follow the loop.
func (p *passes) follow(entry *machine.State) (exits []edge, ok bool) {
	p.enterPass(entry, p.Zero)
	before := p.Steps
	firsts := p.Paths.JoinAll(p.run(0, entry.Fork(), preferInside))
	p.costly = p.Steps-before > costlyPass
	for _, first := range firsts {
		if p.hasBetterWay() {
			break
		}
		if trips := p.loop.Trips; trips != nil && first.Facts.Decide(sym.Compare(ir.Le, trips, p.One)) == sym.Yes {
			p.finish(first)
			continue
		}
		if p.costly {
			p.widenAll(entry, first)
		}
		p.middle(first)
	}
	return p.exits, !p.hasBetterWay()
}

func (p *passes) hasBetterWay() bool {
	l := p.loop
	return l.MaySweep && l.Found.Elements || l.Found.Pointers && isExact(l)
}

func (p *passes) run(n int, s *machine.State, mode headerMode) []*machine.State {
	if p.loop.Trips != nil && mode != forceOutside {
		mode = forceInside
	}
	latches, exits := p.pass(n, s, mode)
	p.exits = append(p.exits, exits...)
	return latches
}

// finish leaves a counted loop after all its passes.
func (p *passes) finish(s *machine.State) {
	p.enterPass(s, p.loop.Trips)
	p.run(maxExact+1, s, forceOutside)
}

// unroll follows each pass.
func (r *loopRun) unroll(entry *machine.State) []edge {
	p := &passes{loopRun: *r}
	if p.Summary != nil {
		// To the summary the passes are straight-line code.
		p.Loop = p.loop.Outer
	}
	states := []*machine.State{entry}
	for n := range int(p.loop.Trips.Const) {
		var next []*machine.State
		p.loop.Pass = p.Int(int64(n))
		for _, s := range states {
			next = append(next, p.run(n, s.Fork(), forceInside)...)
		}
		next = p.Paths.JoinAll(next)
		settled := n > 0 && len(states) == 1 && len(next) == 1 && !p.loop.UsesCounter && len(p.loop.Selectors) == 0 && p.repeats(states[0], next[0]) && !p.widenAll(states[0], next[0].Fork())
		if states = next; settled {
			break
		}
		if isSpent(p.Machine) && len(states) > 0 {
			states = []*machine.State{p.abandon(entry, p.Paths.JoinInto(states))}
			break
		}
	}
	for _, s := range states {
		p.finish(s)
	}
	return p.exits
}

func (p *passes) chooseMiddle() *sym.Atom {
	return p.loops.counter(p.loop, false, func(k *sym.Atom) {
		k.Lo, k.Odd = p.One, true
		if trips := p.loop.Trips; trips != nil {
			k.Hi, k.Reach = trips.Plus(-1-machine.MiddlePasses), trips.Plus(-2)
		}
	})
}

// middlePass returns the state after the nth pass of the middle, or nil if no path goes round again.
func (p *passes) middlePass(n int, before *machine.State) *machine.State {
	s := before.Fork()
	p.enterPass(s, p.loop.Middle.Value.Plus(int64(n)))
	p.loop.InMiddle = true
	ends := p.run(n+1, s, preferInside)
	if len(ends) > 1 {
		// An end that skips a release would blur the count, and the first pass has shown it already.
		if balanced := plist.Filter(ends, func(end *machine.State) bool { return !p.SkipsRelease(before, end) }); len(balanced) > 0 {
			ends = balanced
		}
	}
	s = p.Paths.JoinInto(ends)
	if p.loop.InMiddle = false; s == nil {
		return nil
	}
	for _, row := range s.NewRows(before.Memory(), sym.Passing) {
		s.Escape(row.Address(), p.LossAt(event.LaterRow, row.Born))
		p.fillsTable = true
	}
	return s
}

// middle continues from the state after the first pass.
func (p *passes) middle(first *machine.State) {
	l := p.loop
	l.Middle = p.chooseMiddle()
	// after[i] has i+1 passes behind it, give or take an even number.
	after, period := []*machine.State{first}, 0
	for n := 0; n < machine.MiddlePasses && period == 0; n++ {
		s := p.middlePass(n, after[n])
		if s == nil || p.hasBetterWay() {
			return
		}
		widened := p.widenAll(after[n], s)
		switch after = append(after, s); {
		case isSpent(p.Machine):
			after[n+1], period = p.abandon(after[n], s), 1
		case (widened && !p.costly || l.Fills) && n+1 < machine.MiddlePasses:
		case n == 0 && l.Middle.ParityMatters:
		case p.repeats(after[n], s):
			period = 1
		case n > 0 && p.repeats(after[n-1], s):
			period = 2
		}
	}
	last := len(after) - 1
	if period == 0 {
		p.giveUpRotation(after[last-1], after[last], p.Loss(event.ChangedInLoop))
	}
	if period != 2 {
		p.conclude(after[last], period == 0 || l.NeedsLast || l.UsesCounter && !p.costly)
		return
	}
	// Two pointers take turns, so the end depends on whether the number of passes is odd.
	isOdd := p.NewBool(0)
	if l.Trips != nil {
		isOdd = sym.Truth(l.Trips.Plus(-1).Rem(p.Int(2)))
	}
	for i, cond := range [...]sym.Value{isOdd, sym.Not(isOdd)} {
		phase := after[[...]int{last - last%2, last - 1 + last%2}[i]]
		// The older state must not look like an ancestor of the newer.
		phase.Branch = after[last].Branch
		if s, _ := phase.Fork().Split(cond, p.testSpan()); s != nil {
			p.conclude(s, true)
		}
	}
}

func (p *passes) testSpan() ir.Span {
	if test, ok := p.loop.Header.Exit.(*ir.Branch); ok {
		return test.Span
	}
	return ir.Span{}
}

// conclude leaves the loop from a state in its middle.
func (p *passes) conclude(s *machine.State, lastPass bool) {
	if p.loop.Trips == nil {
		if _, tests := loopTest(p.graph, p.loop.Loop); tests {
			p.leaveByTest(s)
		}
		return
	}
	states := []*machine.State{s}
	if lastPass && !p.fillsTable {
		if isSpent(p.Machine) {
			p.Cut(event.StepBound)
		} else {
			p.enterPass(s, p.loop.Trips.Plus(-1))
			states = p.Paths.JoinAll(p.run(machine.MiddlePasses+1, s, forceInside))
		}
	}
	for _, s := range states {
		p.finish(s)
	}
}

// leaveByTest leaves a loop that is not counted, which ends some time even if its test says not yet.
func (p *passes) leaveByTest(s *machine.State) {
	found := len(p.exits)
	if p.run(maxExact+1, s.Fork(), preferOutside); len(p.exits) == found {
		p.run(maxExact+1, s, forceOutside)
	}
}

package exec

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A sweep is a loop over the elements of a summary, such as a mesh's tiles. It runs once, for the
// element that stands for all. What it does to storage that the passes share is judged by a second
// pass, whose elements are unknown and whose outcome is dropped.

// sweep runs the loop for the element that stands for all. It fails if the loop must be followed pass by
// pass after all.
func (r *loopRun) sweep(entry *machine.State) (exits []edge, ok bool) {
	l, plan := r.loop, r.loops.plan(r.loop.Loop)
	l.Element, l.Found = r.elementCounter(l), machine.Found{}
	l.Start = entry.Memory()
	defer func() { l.Element = nil }()
	p := &passes{loopRun: *r}
	latches := r.joinPasses(p.run(sweepPass, r.enterElement(entry, l.Element.Value), preferInside))
	switch {
	case l.Found.TestsCounter && l.Traits&flow.Waits != 0 || slices.ContainsFunc(latches, func(s *machine.State) bool { return p.carriesOver(entry, s) }):
		plan.sweeps, plan.neverSweeps = false, true
		return nil, false
	case !l.Found.Elements && len(latches) > 0:
		plan.sweeps = false
		return nil, false
	}
	for _, s := range latches {
		r.afterElements(entry, s, l)
		if changed := sharedChanges(entry, s); len(changed) > 0 {
			p.rehearse(s, changed)
		}
		if l.Trips != nil {
			p.finish(s)
		} else {
			p.conclude(s, false)
		}
	}
	return p.exits, true
}

// These number the passes of a sweep and those along a list, so that their contexts differ from all other passes'.
const (
	sweepPass = maxExact + 2 + iota
	rehearsalPass
	listPass
)

// elementCounter gives sweeps with the same number of passes the same counter, so that one
// releases the sections that another mapped.
func (x *Interpreter) elementCounter(l *machine.Loop) *sym.Atom {
	return x.loops.counter(l, true, func(k *sym.Atom) {
		if k.Lo = x.Zero; l.Trips != nil {
			k.Hi, k.Reach = l.Trips.Plus(-1), l.Trips.Plus(-1)
		}
	})
}

// enterElement returns the state at the start of the pass with some number.
func (r *loopRun) enterElement(entry *machine.State, n sym.Value) *machine.State {
	s := entry.Fork()
	r.enterPass(s, n)
	r.forgetAssigned(s, sym.Havoc|sym.Passing)
	return s
}

// joinPasses joins the paths that parted on something which differs from pass to pass.
func (x *Interpreter) joinPasses(states []*machine.State) []*machine.State {
	return x.Paths.joinIf(states, sym.Havoc|sym.Passing)
}

// carriesOver reports whether a pass affects the next: it leaves work pending on a shared buffer, or swaps
// pointers to shared buffers.
func (p *passes) carriesOver(before, after *machine.State) bool {
	carries := slices.ContainsFunc(after.Pending().Operations, func(op *pending.Operation) bool {
		return before.Pending().Find(op.ID) == nil && slices.ContainsFunc(op.Uses, func(u pending.Use) bool { return !u.Object.Repeated })
	})
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		if !carries && a != nil && b != nil && !o.IsCopy() && !o.Repeated && len(b.Elements) == 0 {
			carries = p.repointed(before, o, b)
		}
	})
	return carries
}

// afterElements turns the state after the pass for one element into the state after all.
func (x *Interpreter) afterElements(entry, s *machine.State, l *machine.Loop) {
	x.widen(entry, s, l, s.IsPerElement)
	k := l.Element.Value
	for _, count := range l.Found.Counts {
		o, offset := s.Resolve(count.Address)
		if o == nil || s.Content(o) == nil {
			continue
		}
		total := x.NewAtom(sym.Symbol, sym.Derived)
		total.Lo = x.One
		v := total.Value
		if added := s.Read(o, offset, memory.PointerSize, false).Sub(count.Before).Sub(k); added.IsConst() && l.Trips != nil {
			v = count.Before.Add(added.Mul(l.Trips))
		}
		s.Write(o, memory.ScalarCell(offset, memory.PointerSize, v, false))
	}
}

// sharedChanges lists the objects that all passes share, and whose copies one pass has changed.
func sharedChanges(before, after *machine.State) (changed []*memory.Object) {
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		if a != nil && b != nil && !o.IsCopy() && !o.Repeated && !o.HasUnknownOrigin() && !device.UsageOf(b).Repeats(device.UsageOf(a), true) {
			changed = append(changed, o)
		}
	})
	return changed
}

// rehearse runs a later pass for the faults that need two. Where it would change which copy of a
// shared object is newer, that becomes unknown.
func (p *passes) rehearse(s *machine.State, shared []*memory.Object) {
	l := p.loop
	l.Rehearses = true
	ends, _ := p.pass(rehearsalPass, p.enterElement(s, l.Element.Value.Plus(1)), forceInside)
	l.Rehearses = false
	for _, o := range shared {
		if slices.ContainsFunc(ends, func(end *machine.State) bool { return !end.Devices().Usage(o).KeepsStale(s.Devices().Usage(o)) }) {
			s.Devices().ForgetWhichIsNewer(o)
		}
	}
}

// ForEach runs a body for each index below a count, as a library's loop does: for a few of them one
// by one, and otherwise as a sweep. each says that the elements are known one by one.
func (x *Interpreter) ForEach(s *machine.State, count sym.Value, each bool, body func(*machine.State, sym.Value) []*machine.State) []*machine.State {
	states := []*machine.State{s}
	count = s.Facts.Simplify(count)
	if choice := count.Newest(isChoice); choice != nil && IsFew(s, count) {
		then, otherwise := s.Split(cmp.Or(choice.If, choice.Value), ir.Span{})
		if then != nil && otherwise != nil {
			return x.Paths.JoinAll(append(x.ForEach(then, count, each, body), x.ForEach(otherwise, count, each, body)...))
		}
	}
	if count.IsConst() && (count.Const <= maxUnrolled || each && count.Const <= maxExact) {
		for i := range count.Const {
			var next []*machine.State
			for _, s := range states {
				next = append(next, body(s, x.Int(i))...)
			}
			states = x.Paths.JoinAll(next)
		}
		return states
	}
	defer x.Leave(x.Scope)
	entry := s.Fork()
	l := &machine.Loop{Outer: x.Loop, Trips: count, Start: entry.Memory()}
	l.Element, x.Loop = x.elementCounter(l), l
	states = x.joinPasses(body(s, l.Element.Value))
	for _, s := range states {
		x.afterElements(entry, s, l)
	}
	return states
}

func isChoice(a *sym.Atom) bool { return a.Kind == sym.Choice || a.Bool }

// IsFew reports whether a count is small, and is a constant or one of two.
func IsFew(s *machine.State, count sym.Value) bool {
	count = s.Facts.Simplify(count)
	if len(count.Terms) == 1 && len(count.Terms[0].Atoms) == 1 {
		a := count.Terms[0].Atoms[0]
		return a.Bool || a.Kind == sym.Choice && a.X.IsConst() && a.Y.IsConst()
	}
	return count.IsConst() && count.Const <= maxExact
}

package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// This file compares the states before and after a pass, and forgets what does not settle.

// repeats reports whether a pass left the mappings, pointers and pending work as it found them.
func (p *passes) repeats(before, after *machine.State) bool {
	same := before.Pending().SameSites(after.Pending().State)
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		switch {
		case !same || o.IsCopy():
		case a == nil || b == nil:
			same = !device.UsageOf(b).IsInUse() || !after.IsKnown(o)
		default:
			same = (a.Escaped == nil) == (b.Escaped == nil) && device.UsageOf(b).Repeats(device.UsageOf(a), !p.costly) && !p.repointed(before, o, b)
		}
	})
	return same
}

// repointed reports whether a pointer in o's content now leads to another object that was there before.
func (p *passes) repointed(before *machine.State, o *memory.Object, now *memory.Content) bool {
	return slices.ContainsFunc(now.Cells, func(c memory.Cell) bool {
		return c.Kind == memory.Scalar && c.Pointer && p.Heap.PointApart(c.Value, before.ValueUnder(o, c)) && before.Content(p.Heap.At(c.Value.Base())) != nil
	})
}

// giveUpRotation gives up on pointers that take turns in a cycle that is too long to follow.
func (p *passes) giveUpRotation(before, after *machine.State, why *event.Loss) {
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		if a != nil && b != nil && !o.IsCopy() && p.repointed(before, o, b) {
			after.Havoc(o, constraint.Interval{}, sym.Havoc, why)
		}
	})
}

// abandon gives up on all that the passes so far have changed.
func (p *passes) abandon(before, after *machine.State) *machine.State {
	p.Cut(event.StepBound)
	s, why := after.Fork(), p.Loss(event.StepLimit)
	p.widenAll(before, s)
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		if a != nil && b != nil && device.UsageOf(a).SameMappings(device.UsageOf(b)) {
			s.Devices().ForgetWhichIsNewer(o)
		} else if !o.IsCopy() {
			s.Invalidate(o, why)
		}
	})
	p.giveUpRotation(before, s, why)
	s.Pending().Operations = nil
	return s
}

func (p *passes) widenAll(before, after *machine.State) bool {
	return p.widen(before, after, p.loop, func(*memory.Object, constraint.Interval) bool { return false })
}

// widen forgets the numbers that pile up from pass to pass, but for those that it is to spare. It
// reports whether there were any whose new values the passes have yet to see.
func (x *Interpreter) widen(before, after *machine.State, l *machine.Loop, spares func(*memory.Object, constraint.Interval) bool) (widened bool) {
	memory.EachChange(before.Memory(), after.Memory(), func(o *memory.Object, a, b *memory.Content) {
		if a == nil || b == nil || l.Loop != nil && slices.ContainsFunc(l.Inductions, func(i flow.Induction) bool {
			return i.Local != nil && i.Local == o.Local || i.Global != nil && o.Global != nil && i.Global.ID == o.Global.ID
		}) {
			return
		}
		for _, c := range b.Cells {
			if c.Kind != memory.Scalar || c.Is(sym.Passing) || slices.Contains(a.Cells, c) || spares(o, c.Interval) {
				continue
			}
			if old := before.ValueUnder(o, c); accumulates(old, c.Value) {
				widened = widened || !old.Is(sym.Havoc)
				c.Value = after.Widen(old, c.Value, sym.Havoc|sym.Passing)
				after.Write(o, c)
			}
		}
	})
	return widened
}

func accumulates(old, now sym.Value) bool {
	switch {
	case old == now || old.IsBool() && now.IsBool() || old.Base() != now.Base():
		return false
	case now.Newest((*sym.Atom).MayBeHandle) != nil:
		// A request that a poll may have reset.
		return false
	case old.IsConst():
		return now.IsConst() || now.Newest(isChoice) != nil
	}
	return now.Mentions(func(a *sym.Atom) bool {
		return a.Kind != sym.Counter && old.Newest(func(b *sym.Atom) bool { return a == b }) != nil
	}) && now.Newest(func(a *sym.Atom) bool { return a.Kind == sym.Counter }) == nil
}

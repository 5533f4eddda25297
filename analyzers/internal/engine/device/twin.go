package device

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// A device block is an object of its own, and no table says which host storage it stands for. A copy
// between the two makes them twins, so that a write to one leaves a stale range in the other.

// Twin is the object at the other end of a copy.
type Twin struct {
	Other *memory.Object
	// Interval is the bytes that were copied, which lie further on in Other by Shift.
	constraint.Interval
	Shift sym.Value
	Copy  event.Copy
}

// maxTwins bounds the objects that one is known to have been copied to.
const maxTwins = 4

func (t Twin) isLike(other Twin) bool {
	return t.Other == other.Other && t.Interval == other.Interval && t.Shift == other.Shift
}

// NewBlock returns the annotation of a new block of some size, which nothing has written.
func NewBlock(size sym.Value) memory.Annotation {
	zero := size.Times(0)
	return &Usage{Stale: []StaleRange{{ByteSet: constraint.Dense(constraint.Sized(zero, size)), Defect: Unwritten, When: zero.Plus(1)}}}
}

// Pair makes the target of a copy the twin of its source, and of nothing else.
func (t Tables) Pair(target *memory.Object, source Twin, step event.Step) {
	back := Twin{Other: target, Interval: source.Shifted(source.Shift), Shift: source.Shift.Times(-1), Copy: source.Copy}
	t.Update(target, func(u *Usage) { u.Twins, u.Trail = []Twin{source}, u.Trail.Then(t.clock.Running(), step) })
	t.Update(source.Other, func(u *Usage) {
		others := plist.Filter(u.Twins, func(twin Twin) bool { return twin.Other != target })
		u.Twins, u.Trail = plist.Newest(plist.With(others, back), maxTwins), u.Trail.Then(t.clock.Running(), step)
	})
}

// TwinsOf returns the twins of o that are alive, and have not been given other data since.
func (t Tables) TwinsOf(o *memory.Object) []Twin {
	return plist.Filter(t.Usage(o).Twins, func(twin Twin) bool {
		return slices.ContainsFunc(t.Usage(twin.Other).Twins, func(back Twin) bool { return back.Other == o })
	})
}

// Outdate gives a twin a stale range like missed for each part of a write that lies in what was copied.
func (t Tables) Outdate(twin Twin, write *constraint.Footprint, missed StaleRange, step event.Step) {
	there := *write
	if twin.Shift != t.clock.Zero {
		there.Sets = plist.Changed(write.Sets, func(set *constraint.ByteSet) {
			set.Interval, set.Lattice = set.Shifted(twin.Shift), sym.Lattice{}
		})
	}
	t.Update(twin.Other, func(u *Usage) {
		u.Stale, u.Trail = t.addMissedWrite(u.Stale, missed, &there, twin.Shifted(twin.Shift)), u.Trail.Then(t.clock.Running(), step)
	})
}

// LeaveBehind adds to o a stale range for bytes that a copy has left out.
func (t Tables) LeaveBehind(o *memory.Object, r StaleRange) {
	t.Update(o, func(u *Usage) {
		u.Stale = t.bounded(plist.With(plist.Filter(u.Stale, func(old StaleRange) bool { return !old.sameDefect(r) }), r))
	})
}

// sharedTwins returns the twins that an object has on both of two paths.
func sharedTwins(a, b []Twin) []Twin {
	return plist.Filter(a, func(twin Twin) bool { return slices.ContainsFunc(b, twin.isLike) })
}

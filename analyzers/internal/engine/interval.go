package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
)

// interval is the bytes of an object from lo up to hi. A nil bound is no bound.
type interval struct{ lo, hi value }

func sized(offset, size value) interval {
	if size == nil {
		return interval{lo: offset}
	}
	return interval{offset, offset.Add(size)}
}

func (i interval) is(flags sym.Flags) bool {
	return i.lo != nil && i.lo.Is(flags) || i.hi != nil && i.hi.Is(flags)
}

func (i interval) shifted(by value) interval {
	if i.lo != nil {
		i.lo = i.lo.Add(by)
	}
	if i.hi != nil {
		i.hi = i.hi.Add(by)
	}
	return i
}

// The relations below hold only where they can be shown: all three may fail for one pair.

func (s *state) disjoint(a, b interval) bool {
	before := func(hi, lo value) bool { return hi != nil && lo != nil && s.facts.AtMost(hi, lo) }
	return interleave(a, b, nil) || before(a.hi, b.lo) || before(b.hi, a.lo)
}

// interleave reports whether two intervals of constant size are different members of the elements
// of one array. If stride is not nil, b is repeated at that distance.
func interleave(a, b interval, stride value) bool {
	if a.lo == nil || a.hi == nil || b.lo == nil || b.hi == nil || stride == nil && a.lo.IsConst() && b.lo.IsConst() {
		return false
	}
	sizeA, okA := a.hi.Beyond(a.lo)
	sizeB, okB := b.hi.Beyond(b.lo)
	period := sym.Period(a.lo, b.lo, stride)
	if !okA || !okB || period == 0 {
		return false
	}
	phase := ((b.lo.Const-a.lo.Const)%period + period) % period
	return phase >= sizeA && phase+sizeB <= period
}

func (s *state) overlaps(a, b interval) bool {
	below := func(lo, hi value) bool { return lo == nil || hi == nil || s.facts.Below(lo, hi) }
	return a.lo == b.lo && a.lo != a.hi && b.lo != b.hi || below(a.lo, b.hi) && below(b.lo, a.hi)
}

func (s *state) covers(outer, inner interval) bool {
	return (outer.lo == nil || inner.lo != nil && s.facts.AtMost(outer.lo, inner.lo)) &&
		(outer.hi == nil || inner.hi != nil && s.facts.AtMost(inner.hi, outer.hi))
}

// clip returns i without what can be shown to lie outside limit.
func (s *state) clip(i, limit interval) interval {
	if limit.lo != nil && (i.lo == nil || s.facts.AtMost(i.lo, limit.lo)) {
		i.lo = limit.lo
	}
	if limit.hi != nil && (i.hi == nil || s.facts.AtMost(limit.hi, i.hi)) {
		i.hi = limit.hi
	}
	return i
}

// remainder returns the parts of i, which cut may overlap, that can be shown to lie outside cut.
func (s *state) remainder(i, cut interval) (parts []interval) {
	if i.lo == nil || i.hi == nil {
		return nil
	}
	if cut.lo != nil && s.facts.Below(i.lo, cut.lo) && s.facts.AtMost(cut.lo, i.hi) {
		parts = append(parts, interval{i.lo, cut.lo})
	}
	if cut.hi != nil && s.facts.Below(cut.hi, i.hi) && s.facts.AtMost(i.lo, cut.hi) {
		parts = append(parts, interval{cut.hi, i.hi})
	}
	return parts
}

// hull returns all that i stands for as the atoms with the given flags run.
func (s *state) hull(i interval, over sym.Flags) interval {
	if i.lo != nil && i.lo.Is(over) {
		i.lo = s.facts.Extent(sym.Sweep{Offset: i.lo, Size: i.lo.Times(0), Over: over}).Lo
	}
	if i.hi != nil && i.hi.Is(over) {
		i.hi = s.facts.Extent(sym.Sweep{Offset: i.hi, Size: i.hi.Times(0), Over: over}).Hi
	}
	return i
}

// patch is an interval of which all bytes, or if it is sparse some, have a property.
type patch struct {
	interval
	sparse bool
	// lattice says which bytes of a sparse one have it, where that is known.
	lattice sym.Lattice
}

// meets reports whether two patches can be shown to share a byte.
func (s *state) meets(a, b patch) bool {
	switch {
	case !a.sparse && !b.sparse:
		return s.overlaps(a.interval, b.interval)
	case !a.sparse:
		return s.meets(b, a)
	case !b.sparse && s.covers(b.interval, a.interval):
		return true
	case a.lattice.IsEmpty() || b.lo == nil || b.hi == nil:
		return false
	}
	// A few bytes of b are tried, among them one that lies past a halo of ordinary width.
	const halo = 64
	samples := []value{b.lo, b.lo.Plus(halo), b.hi.Plus(-1)}
	if b.sparse {
		samples = b.lattice.Samples()
	}
	return slices.ContainsFunc(samples, func(at value) bool { return s.has(a, at) && s.has(b, at) })
}

// has reports whether a byte can be shown to be one of a patch's.
func (s *state) has(p patch, at value) bool {
	return s.covers(p.interval, interval{at, at.Plus(1)}) && (!p.sparse || s.facts.Holds(p.lattice, at))
}

// isEmptyWhen reports whether an interval whose length depends on branches may be empty under a
// condition, as a message is when nothing was packed.
func (s *state) isEmptyWhen(i interval, when value) bool {
	if i.lo == nil || i.hi == nil || when.IsConst() || i.hi.Sub(i.lo).Newest(func(a *sym.Atom) bool { return a.Kind == sym.Choice || a.Bool }) == nil {
		return false
	}
	return !s.facts.Assume(when).Below(i.lo, i.hi)
}

package constraint

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
)

// Interval is the bytes of an object from Lo up to, but not including, Hi. A nil bound is no bound.
type Interval struct{ Lo, Hi sym.Value }

// Sized returns size bytes from an offset, or all from there on if size is nil.
func Sized(offset, size sym.Value) Interval {
	if size == nil {
		return Interval{Lo: offset}
	}
	return Interval{offset, offset.Add(size)}
}

// Bytes returns n bytes from an offset. With none, the interval stands for a pointer to the offset.
func Bytes(offset sym.Value, n int64) Interval { return Interval{offset, offset.Plus(n)} }

// IsEmpty reports whether both bounds are the same.
func (i Interval) IsEmpty() bool { return i.Lo == i.Hi }

// Is reports whether either bound has any of the flags.
func (i Interval) Is(flags sym.Flags) bool {
	return i.Lo != nil && i.Lo.Is(flags) || i.Hi != nil && i.Hi.Is(flags)
}

// Shifted returns i moved by some bytes.
func (i Interval) Shifted(by sym.Value) Interval {
	if i.Lo != nil {
		i.Lo = i.Lo.Add(by)
	}
	if i.Hi != nil {
		i.Hi = i.Hi.Add(by)
	}
	return i
}

// Interleave reports whether two intervals of constant size are different members of the elements
// of one array. If stride is not nil, b is repeated at that distance.
func Interleave(a, b Interval, stride sym.Value) bool {
	if a.Lo == nil || a.Hi == nil || b.Lo == nil || b.Hi == nil || stride == nil && a.Lo.IsConst() && b.Lo.IsConst() {
		return false
	}
	sizeA, okA := a.Hi.Beyond(a.Lo)
	sizeB, okB := b.Hi.Beyond(b.Lo)
	period := sym.Period(a.Lo, b.Lo, stride)
	if !okA || !okB || period == 0 {
		return false
	}
	phase := ((b.Lo.Const-a.Lo.Const)%period + period) % period
	return phase >= sizeA && phase+sizeB <= period
}

// Disjoint reports whether a and b can be shown to share no byte.
func (p *Path) Disjoint(a, b Interval) bool {
	before := func(hi, lo sym.Value) bool { return hi != nil && lo != nil && p.Facts.AtMost(hi, lo) }
	return Interleave(a, b, nil) || before(a.Hi, b.Lo) || before(b.Hi, a.Lo)
}

// Overlaps reports whether a and b can be shown to share a byte.
func (p *Path) Overlaps(a, b Interval) bool {
	below := func(lo, hi sym.Value) bool { return lo == nil || hi == nil || p.Facts.Below(lo, hi) }
	return a.Lo == b.Lo && a.Lo != a.Hi && b.Lo != b.Hi || below(a.Lo, b.Hi) && below(b.Lo, a.Hi)
}

// Covers reports whether inner can be shown to lie in outer.
func (p *Path) Covers(outer, inner Interval) bool {
	return (outer.Lo == nil || inner.Lo != nil && p.Facts.AtMost(outer.Lo, inner.Lo)) &&
		(outer.Hi == nil || inner.Hi != nil && p.Facts.AtMost(inner.Hi, outer.Hi))
}

// Clip returns i without what can be shown to lie outside limit.
func (p *Path) Clip(i, limit Interval) Interval {
	if limit.Lo != nil && (i.Lo == nil || p.Facts.AtMost(i.Lo, limit.Lo)) {
		i.Lo = limit.Lo
	}
	if limit.Hi != nil && (i.Hi == nil || p.Facts.AtMost(limit.Hi, i.Hi)) {
		i.Hi = limit.Hi
	}
	return i
}

// Remainder returns the parts of i, which cut may overlap, that can be shown to lie outside cut.
func (p *Path) Remainder(i, cut Interval) (parts []Interval) {
	if i.Lo == nil || i.Hi == nil {
		return nil
	}
	if cut.Lo != nil && p.Facts.Below(i.Lo, cut.Lo) && p.Facts.AtMost(cut.Lo, i.Hi) {
		parts = append(parts, Interval{i.Lo, cut.Lo})
	}
	if cut.Hi != nil && p.Facts.Below(cut.Hi, i.Hi) && p.Facts.AtMost(i.Lo, cut.Hi) {
		parts = append(parts, Interval{cut.Hi, i.Hi})
	}
	return parts
}

// Hull returns all that i stands for as the atoms with the given flags run through their values.
func (p *Path) Hull(i Interval, over sym.Flags) Interval {
	if i.Lo != nil && i.Lo.Is(over) {
		i.Lo = p.Facts.Extent(sym.Sweep{Offset: i.Lo, Size: i.Lo.Times(0), Over: over}).Lo
	}
	if i.Hi != nil && i.Hi.Is(over) {
		i.Hi = p.Facts.Extent(sym.Sweep{Offset: i.Hi, Size: i.Hi.Times(0), Over: over}).Hi
	}
	return i
}

// MayBeEmptyWhen reports whether an interval whose length depends on branches may be empty under a
// condition, as a message is when nothing was packed.
func (p *Path) MayBeEmptyWhen(i Interval, when sym.Value) bool {
	if i.Lo == nil || i.Hi == nil || when.IsConst() || i.Hi.Sub(i.Lo).Newest(mayBeFixed) == nil {
		return false
	}
	return !p.Facts.Assume(when).Below(i.Lo, i.Hi)
}

// mayBeFixed reports whether an atom is a constant on some of the paths that were joined.
func mayBeFixed(a *sym.Atom) bool {
	isFixed := func(arm sym.Value) bool {
		return !slices.ContainsFunc(arm.Terms, func(t sym.Term) bool { return !slices.ContainsFunc(t.Atoms, mayBeFixed) })
	}
	return a.Bool || a.Kind == sym.Choice && (isFixed(a.X) || isFixed(a.Y))
}

package constraint_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

func TestSparseSetMeetsOnlyWhatItCanBeShownToShare(t *testing.T) {
	s, p := newNumbers(), &constraint.Path{}
	everyOther := func(first int64) constraint.ByteSet {
		i := s.counter(s.Int(9))
		e := p.Facts.Extent(sym.Sweep{Offset: i.Value.Times(16).Plus(first), Size: s.Int(8), Over: sym.Varying, Running: []*sym.Atom{i}})
		return constraint.ByteSet{Interval: between(e.Lo, e.Hi), Sparse: true, Lattice: e.Lattice}
	}
	dense := func(lo, hi int64) constraint.ByteSet { return constraint.Dense(s.bytes(lo, hi)) }
	even, odd, some := everyOther(0), everyOther(8), constraint.ByteSet{Interval: s.bytes(0, 160), Sparse: true}

	for _, c := range []struct {
		rule string
		a, b constraint.ByteSet
		want bool
	}{
		{"dense sets", dense(0, 16), dense(8, 24), true},
		{"an element of the lattice", even, dense(32, 40), true},
		{"a gap of the lattice", even, dense(40, 48), false},
		{"past the lattice", even, dense(160, 168), false},
		{"the same lattice", even, everyOther(0), true},
		{"interleaved lattices", even, odd, false},
		{"some bytes, and all", some, dense(0, 160), true},
		{"some bytes, and a part", some, dense(0, 80), false},
	} {
		if ab, ba := p.Meets(c.a, c.b), p.Meets(c.b, c.a); ab != c.want || ba != c.want {
			t.Errorf("%s: meets = %v, and the other way round %v", c.rule, ab, ba)
		}
	}
}

func TestFootprintIsCertainOnlyWithNoCondition(t *testing.T) {
	s := newNumbers()
	for footprint, want := range map[*constraint.Footprint]bool{
		{When: s.One}: true, {When: s.One, Maybe: true}: false, {When: s.NewBool(0)}: false, {When: s.Zero}: false,
	} {
		if got := footprint.IsCertain(); got != want {
			t.Errorf("%+v: certain = %v", *footprint, got)
		}
	}
}

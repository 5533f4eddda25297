package constraint_test

import (
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

func TestConstantIntervalsBehaveAsSetsOfBytes(t *testing.T) {
	s, p := newNumbers(), &constraint.Path{}
	bits := func(intervals ...constraint.Interval) (set uint) {
		for _, i := range intervals {
			set |= 1<<i.Hi.Const - 1<<i.Lo.Const
		}
		return set
	}
	var all []constraint.Interval
	for hi := range int64(7) {
		for lo := range hi {
			all = append(all, s.bytes(lo, hi))
		}
	}
	for _, a := range all {
		for _, b := range all {
			common := bits(a) & bits(b)
			if p.Disjoint(a, b) != (common == 0) || p.Overlaps(a, b) != (common != 0) || p.Covers(a, b) != (common == bits(b)) {
				t.Errorf("%v and %v: disjoint %v, overlap %v, cover %v", a, b, p.Disjoint(a, b), p.Overlaps(a, b), p.Covers(a, b))
			}
			if common != 0 && (bits(p.Clip(a, b)) != common || bits(p.Remainder(a, b)...) != bits(a)&^common) {
				t.Errorf("%v has %v in %v, and %v outside", a, p.Clip(a, b), b, p.Remainder(a, b))
			}
		}
	}
}

func TestRelationsHoldOnlyWhereTheyCanBeShown(t *testing.T) {
	s := newNumbers()
	array := between(s.Zero, s.n)
	for _, c := range []struct {
		rule                       string
		known                      sym.Value
		a, b                       constraint.Interval
		disjoint, overlaps, covers bool
	}{
		{"nothing known", s.One, array, s.bytes(4, 8), false, false, false},
		{"n <= 4", sym.Not(s.above(s.n, 4)), array, s.bytes(4, 8), true, false, false},
		{"n > 4", s.above(s.n, 4), array, s.bytes(4, 8), false, true, false},
		{"n > 7", s.above(s.n, 7), array, s.bytes(4, 8), false, true, true},
		{"neighbours", s.One, array, constraint.Sized(s.n, s.m), true, false, false},
		{"no bounds", s.One, constraint.Interval{}, s.bytes(4, 8), false, true, true},
		{"no end", s.One, s.bytes(0, 8), constraint.Sized(s.Int(4), nil), false, true, false},
	} {
		p := take(nil, c.known, 1)
		if d, o, v := p.Disjoint(c.a, c.b), p.Overlaps(c.a, c.b), p.Covers(c.a, c.b); d != c.disjoint || o != c.overlaps || v != c.covers {
			t.Errorf("%s: disjoint %v, overlap %v, cover %v", c.rule, d, o, v)
		}
	}
}

func TestRemainderLeavesOutWhatMayHaveBeenCut(t *testing.T) {
	s := newNumbers()
	if got := new(constraint.Path).Remainder(s.bytes(0, 64), between(s.Int(8), s.n)); len(got) != 1 || got[0] != s.bytes(0, 8) {
		t.Errorf("got %v, want just [0, 8)", got)
	}
}

func TestDifferentMembersOfAnArrayOfStructsNeverMeet(t *testing.T) {
	s, p := newNumbers(), &constraint.Path{}
	member := func(index sym.Value, offset int64) constraint.Interval {
		return constraint.Bytes(index.Times(16).Plus(offset), 8)
	}
	if !p.Disjoint(member(s.n, 0), member(s.m, 8)) {
		t.Error("a[n].x should be apart from a[m].y")
	}
	if p.Disjoint(member(s.n, 8), member(s.m, 8)) || p.Disjoint(member(s.n, 0), member(s.m, 4)) {
		t.Error("members that share bytes meet if n == m")
	}
	if !constraint.Interleave(s.bytes(40, 48), s.bytes(0, 8), s.Int(16)) || constraint.Interleave(s.bytes(32, 40), s.bytes(0, 8), s.Int(16)) {
		t.Error("[0, 8), repeated every 16 bytes, has byte 32 and not byte 40")
	}
}

func TestHullRunsThroughTheCountersThatAreAskedFor(t *testing.T) {
	s, p := newNumbers(), &constraint.Path{}
	element := constraint.Bytes(s.counter(s.n.Plus(-1)).Value.Times(8), 8)
	if got := p.Hull(element, sym.Varying); got != between(s.Zero, s.n.Times(8)) {
		t.Errorf("a[i] for all i < n is %v", got)
	}
	if got := p.Hull(element, sym.Passing); got != element {
		t.Errorf("a[i] in one pass is %v", got)
	}
}

func TestLengthThatDependsOnABranchMayBeZero(t *testing.T) {
	s, p := newNumbers(), &constraint.Path{}
	packed := s.NewBool(0)
	message := constraint.Sized(s.Zero, sym.Choose(packed, s.Int(64), s.Zero))
	if p.MayBeEmptyWhen(message, packed) || !p.MayBeEmptyWhen(message, sym.Not(packed)) {
		t.Error("the message is empty just if nothing was packed")
	}
	if p.MayBeEmptyWhen(constraint.Sized(s.Zero, s.n), packed) {
		t.Error("n does not depend on a branch")
	}
}

package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Paths are joined unless their device tables differ or one pointer leads to different objects.
// All else that differs becomes a choice on the condition that tells the paths apart. Past
// maxPaths the nearest paths are joined all the same, and the objects in dispute become vague.
const maxPaths = 6

func (x *machine) joinAll(states []*state) []*state {
	if len(states) < 2 {
		return states
	}
	if slices.ContainsFunc(states, func(s *state) bool { return !s.ghost }) {
		states = filter(states, func(s *state) bool { return !s.ghost })
	}
	// Joining the paths that forked last first keeps their conditions simple.
	slices.SortStableFunc(states, func(a, b *state) int { return b.path.length() - a.path.length() })
	var kept []*state
	for _, s := range states {
		for i := len(kept) - 1; i >= 0; i-- {
			if x.mayJoin(kept[i], s) {
				s = x.join(kept[i], s)
				kept = slices.Delete(kept, i, i+1)
			}
		}
		if kept = append(kept, s); len(kept) > x.pathLimit() {
			kept = x.joinNearest(kept)
		}
	}
	return kept
}

func (x *machine) pathLimit() int {
	if x.entry.steps > x.entry.budget/2 {
		return 2
	}
	return maxPaths
}

func (x *machine) mayJoin(a, b *state) bool {
	if a.thrown != b.thrown {
		return false
	}
	if x.region != nil || x.distance(a, b) == 0 {
		return true
	}
	// A fault that rests on a lost value cannot be reported, so there is no use in following it.
	gate, _ := x.gate(a, b)
	return gate.Is(sym.Havoc)
}

func (x *machine) joinNearest(states []*state) []*state {
	first, second, least := 0, 0, 0
	for j, b := range states {
		for i, a := range states[:j] {
			if d := x.distance(a, b); a.thrown == b.thrown && (second == 0 || d < least) {
				first, second, least = i, j, d
			}
		}
	}
	states[first] = x.join(states[first], states[second])
	return slices.Delete(states, second, second+1)
}

// joinInto joins all paths that did not throw, and returns nil if there are none.
func (x *machine) joinInto(states []*state) (joined *state) {
	for _, s := range x.joinAll(states) {
		switch {
		case s.thrown:
		case joined == nil:
			joined = s
		default:
			joined = x.join(joined, s)
		}
	}
	return joined
}

// distance counts the objects whose mappings a join would lose.
func (x *machine) distance(a, b *state) (n int) {
	if a.result != nil && b.result != nil && x.pointApart(a.result, b.result) {
		n++
	}
	x.eachChange(a, b, func(o *object, inA, inB *content) {
		if inA == nil || inB == nil || o.host != nil {
			return
		}
		if inA.vague == inB.vague && (!inA.vague || o.Class == event.Static && x.entry.open) && !slices.EqualFunc(inA.mappings, inB.mappings, (*mapping).sameEntry) {
			n += 2
		}
		for _, c := range inA.cells {
			if c.kind == scalarCell && c.pointer && x.pointApart(c.value, x.readCells(b, o, inB.cells, c.interval, true)) {
				n++
			}
		}
	})
	return n
}

// pointApart reports whether two values lead to different objects that are in sight.
func (x *machine) pointApart(v, w value) bool {
	if v == w || v.Base() == nil || w.Base() == nil || v.Base() == w.Base() {
		return false
	}
	inSight := func(a *sym.Atom) bool {
		o := x.objects[a.ID]
		return o != nil && o.Class != event.UnknownOrigin
	}
	return inSight(v.Base()) && inSight(w.Base())
}

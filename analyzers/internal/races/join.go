package races

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/sym"
)

// join returns the path that stands for two, of which either may be nil.
func (x *execution) join(a, b *path) *path {
	if a == nil {
		return b
	} else if b == nil {
		return a
	}
	var parting *arm
	if len(a.arms) == 1 && len(b.arms) == 1 && a.arms[0] != b.arms[0] && a.arms[0].test == b.arms[0].test {
		parting = a.arms[0]
	}
	joined := a.fork()
	a.contents.Diff(b.contents, func(id uint32, inA, inB *contents) {
		x.steps++
		joined.contents = joined.contents.Set(id, x.joinContents(x.blocks[id], inA, inB, parting))
	})
	joined.arms, joined.result = joinArms(a.arms, b.arms), x.either(a.result, b.result, parting)
	for mine, theirs := a.assumed, b.assumed; theirs != mine && theirs != nil; {
		if mine.len() > theirs.len() {
			mine = mine.older
		} else {
			joined.assume(theirs.cond)
			theirs = theirs.older
		}
	}
	for _, h := range b.holds {
		if !slices.Contains(a.holds, h) {
			joined.holds = append(slices.Clip(joined.holds), h)
		}
	}
	if a.phase != b.phase {
		joined.phase = x.nextPhase(phaseStep{after: a.phase, or: b.phase})
	}
	joined.turn, joined.isOrdered, joined.chosenBy = max(a.turn, b.turn), a.isOrdered || b.isOrdered, a.chosenBy|b.chosenBy
	return joined
}

// joinArms closes each test whose two arms have come together.
func joinArms(a, b []*arm) []*arm {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	open := slices.Clone(a)
	for work := slices.Clone(b); len(work) > 0; work = work[1:] {
		switch i := slices.IndexFunc(open, func(other *arm) bool { return other.test == work[0].test }); {
		case i < 0:
			open = append(open, work[0])
		case open[i] == work[0]:
		case len(work[0].test.outer) == 0:
			return nil
		default:
			open, work = slices.Delete(open, i, i+1), append(work, work[0].test.outer...)
		}
	}
	return open
}

// joinContents returns what a block holds after either of two paths. Each may be nil. parting is as for either.
func (x *execution) joinContents(b *block, inA, inB *contents, parting *arm) *contents {
	if !b.fromHost && (inA == nil || inB == nil) {
		// To read it after the other path would be undefined.
		return cmp.Or(inA, inB)
	}
	if inA == blurredData && inB != nil {
		inA, inB, parting = inB, inA, nil
	}
	joined := &contents{blurred: true}
	for _, c := range cmp.Or(inA, inB).cells {
		other := cell{value: value{source: lost}}
		if inB == blurredData {
			other.value.source = data | vague
		}
		if inA != nil && inB != nil {
			if i := slices.IndexFunc(inB.cells, func(d cell) bool { return d.offset == c.offset && d.size == c.size }); i >= 0 {
				other = inB.cells[i]
			}
		}
		c.value, c.turn = x.either(c.value, other.value, parting), max(c.turn, other.turn)
		joined.cells = append(joined.cells, c)
	}
	return joined
}

// either returns the value that stands for two. parting, which may be nil, is the arm that leads to v and not to w.
func (x *execution) either(v, w value, parting *arm) value {
	both := v.source | w.source
	switch {
	case v.isSameAs(w):
		v.source = both
		return v
	case v.block != nil && v.block == w.block:
		return value{block: v.block, source: both | lost}
	case v.block != nil || w.block != nil:
	case v.exact != nil && w.exact != nil && parting != nil && parting.cond != nil:
		return value{exact: sym.Choose(parting.cond, v.exact, w.exact), source: both | parting.own}
	case v.exact == nil || w.exact == nil:
		if v.exact == w.exact || both&data != 0 && both&byIdentity == 0 {
			return value{source: both | data | vague}
		}
	case parting != nil && parting.own&data != 0 && both&byIdentity == 0:
		return value{source: parting.own | vague}
	}
	x.lose(v)
	x.lose(w)
	return value{source: both | lost}
}

package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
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
	return gate.Is(sym.Murky)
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
		return o != nil && o.Class != event.Foreign
	}
	return inSight(v.Base()) && inSight(w.Base())
}

// gate returns a condition that holds on a and not on b, and the path of the two together.
func (x *machine) gate(a, b *state) (gate value, path *branch) {
	onA, onB := x.One, x.One
	var firstA, firstB *branch
	p, q := a.path, b.path
	for p != q {
		if p.length() >= q.length() {
			onA, firstA, p = sym.And(p.cond, onA), p, p.parent
		} else {
			onB, firstB, q = sym.And(q.cond, onB), q, q.parent
		}
	}
	switch {
	case firstA == nil || firstB == nil:
		return x.NewBool(sym.Murky | x.varying()), p
	case firstA.cond == sym.Not(firstB.cond):
		gate = firstA.cond
	case onA.Is(sym.Murky):
		gate = sym.Not(onB)
	default:
		gate = onA
	}
	if either := sym.Or(onA, onB); either != x.One {
		p = p.then(either, ir.Span{}, true)
	}
	return gate, p
}

// joining is a join in progress.
type joining struct {
	*machine
	a, b     *state
	gate     value
	disputed []*object
}

func (x *machine) join(a, b *state) *state {
	x.entry.steps += 2
	j, s := joining{machine: x, a: a, b: b}, a.fork()
	j.gate, s.path = x.gate(a, b)
	s.facts = a.facts.Common(b.facts)
	if s.path != nil && !s.path.span.IsValid() && s.facts.Decide(s.path.cond) == sym.Unknown {
		s.facts = s.facts.Assume(s.path.cond)
	}
	s.disturbed = a.disturbed || b.disturbed
	s.defaultDevice = j.choose(a.defaultDevice, b.defaultDevice)
	if a.result != nil && b.result != nil {
		s.result = j.choose(a.result, b.result)
	}
	if len(b.atExit) > len(a.atExit) {
		s.atExit = b.atExit
	}
	s.async = j.joinAsync()
	var changes []pmap.Entry[*content]
	x.eachChange(a, b, func(o *object, inA, inB *content) {
		x.entry.steps++
		changes = append(changes, pmap.Entry[*content]{Key: o.atom.ID, Value: j.joinContent(o, inA, inB)})
	})
	s.memory = s.memory.SetAll(changes)
	for _, o := range j.disputed {
		x.obscure(s, o)
	}
	return s
}

func (j *joining) choose(v, w value) value {
	switch {
	case v == w || isUndefined(w):
		return v
	case isUndefined(v):
		return w
	case j.regrown(v, w):
		return v
	case j.regrown(w, v):
		return w
	}
	if v.Is(sym.Murky) && w.Is(sym.Murky) && v.Base() == nil && w.Base() == nil {
		return j.NewAtom(sym.Symbol, j.gate.Flags|v.Flags|w.Flags).Value
	}
	chosen := sym.Choose(j.gate, v, w)
	if a := chosen.Base(); a != nil && a.Kind == sym.Symbol && a != v.Base() {
		j.mayBe(j.objectAt(a), v, w)
	}
	return chosen
}

// regrown reports whether a container's new block may stand for the old one that it replaced on
// one path only.
func (j *joining) regrown(fresh, old value) bool {
	isBlock := func(v value) *object {
		if a := v.Atom(); a != nil && j.objects[a.ID] != nil && j.objects[a.ID].Class == event.Contained {
			return j.objects[a.ID]
		}
		return nil
	}
	o, replaced := isBlock(fresh), isBlock(old)
	if o == nil || replaced == nil || o.atom.ID < replaced.atom.ID {
		return false
	}
	inA, inB := j.content(j.a, replaced), j.content(j.b, replaced)
	if inA != nil && (inB != nil || len(inA.mappings) > 0) || inB != nil && len(inB.mappings) > 0 {
		return false
	}
	return (j.content(j.a, o) == nil) != (j.content(j.b, o) == nil)
}

func isUndefined(v value) bool { return v.Atom() != nil && v.Atom().Kind == sym.Undefined }

// condition joins the conditions under which something holds on each path, of which one may be 0.
// What it cannot express it leaves out.
func (j *joining) condition(onA, onB value) value {
	for _, when := range [...]value{sym.Choose(j.gate, onA, onB), sym.And(j.gate, onA), sym.And(sym.Not(j.gate), onB)} {
		if !when.Is(sym.Murky) && when != j.Zero {
			return when
		}
	}
	return j.Zero
}

func (j *joining) joinContent(o *object, inA, inB *content) *content {
	existence := func(c *content) value {
		switch {
		case c == nil:
			return j.Zero
		case c.exists == nil:
			return j.One
		}
		return c.exists
	}
	var c content
	switch {
	case inA == nil && inB == nil:
		return nil
	case inA == nil:
		c = *inB
	case inB == nil:
		c = *inA
	default:
		c = content{
			cells: j.joinCells(o, inA.cells, inB.cells), usage: j.joinUsage(o, inA, inB),
			vague: inA.vague || inB.vague, loose: inA.loose || inB.loose, pinned: inA.pinned && inB.pinned, onDevice: inA.onDevice,
			computedFloats: inA.computedFloats || inB.computedFloats, fetched: inA.fetched || inB.fetched,
		}
		if inA.size != nil && inB.size != nil {
			c.size = j.choose(inA.size, inB.size)
		}
	}
	if o.Class == event.Contained && (inA == nil || inB == nil) {
		c.size = nil
	}
	if !o.isAutomatic() {
		c.exists = j.condition(existence(inA), existence(inB))
	}
	return &c
}

func (j *joining) joinCells(o *object, inA, inB []cell) []cell {
	if slices.Equal(inA, inB) {
		return inA
	}
	if cells, ok := j.joinAlike(inA, inB); ok {
		return cells
	}
	j.entry.steps += (len(inA) + len(inB)) / 2
	const usual = 32 // so many stay on the stack
	cells, scalars := make([]cell, 0, usual), make([]cell, 0, usual)
	for side, own := range [...][]cell{inA, inB} {
		other := [...][]cell{inB, inA}[side]
		for _, c := range own {
			switch {
			case c.kind == scalarCell:
				if isLostIn(other, c) {
					j.disputed = j.targets(c.value, j.disputed)
				} else if !slices.ContainsFunc(scalars, func(d cell) bool { return d.interval == c.interval }) {
					scalars = append(scalars, c)
				}
			case slices.Contains(other, c):
				if side == 0 {
					cells = append(cells, c)
				}
			case c.kind == familyCell:
				cells = append(cells, c)
			default:
				cells = j.addBlob(cells, c)
			}
		}
	}
	for i, c := range scalars {
		scalars[i].value = j.choose(j.readCells(j.a, o, inA, c.interval, c.pointer), j.readCells(j.b, o, inB, c.interval, c.pointer))
	}
	return slices.Concat(cells, scalars)
}

// isLostIn reports whether the other path has forgotten a scalar, which a blob then stands for on both.
func isLostIn(other []cell, c cell) bool {
	for _, d := range slices.Backward(other) {
		switch {
		case d.kind == scalarCell && d.interval == c.interval:
			return false
		case d.kind == blobCell && d.value.Is(sym.Murky) && (d.pointer || !c.pointer) && c.lo.IsConst():
			from, to := d.lo == nil || d.lo.IsConst() && d.lo.Const <= c.lo.Const, d.hi == nil || d.hi.IsConst() && d.hi.Const >= c.hi.Const
			if from && to {
				return true
			}
		}
	}
	return false
}

// joinAlike is the common case of cells that differ in the values of scalars alone.
func (j *joining) joinAlike(inA, inB []cell) ([]cell, bool) {
	if !slices.EqualFunc(inA, inB, func(a, b cell) bool {
		return a == b || a.kind == scalarCell && b.kind == scalarCell && a.interval == b.interval
	}) {
		return nil, false
	}
	cells := slices.Clone(inA)
	for i, other := range inB {
		if cells[i] != other {
			cells[i].value, cells[i].pointer = j.choose(cells[i].value, other.value), cells[i].pointer || other.pointer
		}
	}
	return cells, true
}

// addBlob covers a cell that only one path has. It changes cells in place.
func (j *joining) addBlob(cells []cell, c cell) []cell {
	blob := cell{interval: c.interval, kind: blobCell, pointer: c.pointer || c.kind != blobCell}
	if slices.ContainsFunc(cells, func(d cell) bool {
		return d.kind == blobCell && d.interval == c.interval && d.pointer == blob.pointer && d == cells[len(cells)-1]
	}) {
		return cells
	}
	flags := sym.Derived
	if c.kind != blobCell || c.value.Is(sym.Murky) {
		flags = sym.Murky
	}
	blob.value = j.NewAtom(sym.Symbol, flags).Value
	return append(slices.DeleteFunc(cells, func(d cell) bool {
		return d.kind == blobCell && d.interval == c.interval && (!d.pointer || blob.pointer)
	}), blob)
}

func (j *joining) joinUsage(o *object, inA, inB *content) usage {
	if inA.vague != inB.vague || !slices.EqualFunc(inA.mappings, inB.mappings, (*mapping).sameEntry) {
		j.disputed = append(j.disputed, o)
		return inA.usage
	}
	joined := usage{stains: j.joinStains(inA.stains, inB.stains), trail: inA.trail}
	weight := len(inA.stains) - len(inB.stains)
	for i, m := range inA.mappings {
		if other := inB.mappings[i]; other != m {
			weight += len(m.stains) - len(other.stains)
			merged := *m
			merged.stains, merged.unsure = j.joinStains(m.stains, other.stains), m.unsure || other.unsure
			m = &merged
		}
		joined.mappings = append(joined.mappings, m)
	}
	// The trail of the path that went wrong is the one to show.
	if weight < 0 || weight == 0 && inB.trail.length() > inA.trail.length() {
		joined.trail = inB.trail
	}
	return joined
}

func (j *joining) joinStains(inA, inB []stain) (joined []stain) {
	if slices.Equal(inA, inB) {
		return inA
	}
	add := func(st stain, onA, onB value) {
		// What a loop found out may be whether it wrote anything, or whether anything will be read.
		if onA != onB && j.gate.Is(sym.Derived) && (st.sparse || st.maybe || st.defect == unwritten) {
			return
		}
		if st.when = j.condition(onA, onB); st.when == j.Zero {
			// A lost value proves nothing, but a read behind a second test of it goes the same way.
			st.when = sym.Choose(j.gate, onA, onB)
		}
		if st.when != j.Zero {
			joined = append(joined, st)
		}
	}
	for _, st := range inA {
		if i := slices.IndexFunc(inB, st.sameDefect); i >= 0 {
			st.scratch = st.scratch || inB[i].scratch
			add(st, st.when, inB[i].when)
		} else {
			add(st, st.when, j.Zero)
		}
	}
	for _, st := range inB {
		if !slices.ContainsFunc(inA, st.sameDefect) {
			add(st, j.Zero, st.when)
		}
	}
	return newest(joined, maxStains)
}

func newest[T any](list []T, n int) []T { return list[max(0, len(list)-n):] }

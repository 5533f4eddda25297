package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// joinContent merges what two paths know of one object: its values, mappings and stains.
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
			computedFloats: inA.computedFloats || inB.computedFloats, fetched: inA.fetched || inB.fetched, diverged: inA.diverged || inB.diverged,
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
		case d.kind == blobCell && d.value.Is(sym.Havoc) && (d.pointer || !c.pointer) && c.lo.IsConst():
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
	if c.kind != blobCell || c.value.Is(sym.Havoc) {
		flags = sym.Havoc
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

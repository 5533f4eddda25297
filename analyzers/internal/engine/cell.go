package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// cell is one write to an object. An object's cells lie on top of each other, the newest last.
type cell struct {
	interval
	kind cellKind
	// pointer says that a scalar or a family was stored as a pointer, or that a blob may hold some.
	pointer bool
	// value is a scalar's value, a blob's identity, or a family's member.
	value  value
	source *source
	member *member
}

type cellKind uint8

const (
	scalarCell cellKind = iota
	blobCell            // unknown values
	zeroCell
	copyCell   // what source held
	familyCell // the pointers that a loop stored in a table
)

// source is an object's cells at the time of a copy.
type source struct {
	object *object
	cells  []cell
	shift  value // from the copy's offsets to the source's
	depth  int
}

// member says that a family's value lies at first + stride * counter.
type member struct {
	counter       *sym.Atom
	first, stride value
}

type unknownKey struct {
	origin, detail, offset value
	pointer                bool
}

const (
	maxCells     = 192
	maxCopyDepth = 6
)

// read returns the scalar at an offset.
func (x *machine) read(s *state, o *object, offset value, size int64, pointer bool) value {
	c := x.content(s, o)
	if c == nil {
		return x.unknownAt(unknownKey{origin: o.address(), offset: offset, pointer: pointer}, sym.Symbol, sym.Havoc)
	}
	at := interval{offset, offset.Plus(size)}
	v := x.readCells(s, o, c.cells, at, pointer)
	if pointer && offset.Is(sym.Varying) {
		return x.firstRow(s, o, c, at, v)
	}
	return v
}

// firstRow lets the first row of a table that a loop filled stand for an arbitrary row, v. Only
// that row is followed, and what holds for it is taken to hold for the others.
func (x *machine) firstRow(s *state, table *object, c *content, at interval, v value) value {
	first := at.lo.Replace(func(a *sym.Atom) value {
		if a.Kind == sym.Counter && a.Flags&sym.Varying != 0 && a.Lo != nil {
			return a.Lo
		}
		return a.Value
	})
	filledByLoop := slices.ContainsFunc(c.cells, func(held cell) bool { return held.pointer && held.is(sym.Passing) && !s.disjoint(held.interval, at) })
	// On a device, all rows are alike too if none is attached.
	unattached := table.host != nil && !x.mayBeAttached(s, table) &&
		!slices.ContainsFunc(c.cells, func(held cell) bool { return held.pointer && (held.kind != scalarCell || x.isAttached(held)) })
	if v.Base() == nil || !x.objectAt(v.Base()).isForeign() || !filledByLoop && !unattached || !first.IsConst() {
		return v
	}
	row := x.readCells(s, table, c.cells, interval{first, first.Plus(pointerSize)}, true)
	if row.Base() == nil || x.objectAt(row.Base()).isForeign() {
		return v
	}
	own := x.objectAt(row.Base())
	for _, other := range x.objectAt(v.Base()).aliases {
		if other.hostSide() != own.hostSide() {
			x.obscure(s, other)
		}
	}
	return row
}

func (x *machine) readCells(s *state, o *object, cells []cell, at interval, pointer bool) value {
	key := unknownKey{offset: at.lo, pointer: pointer}
	varies := at.lo.Is(sym.Varying)
	for i := len(cells) - 1; i >= 0; i-- {
		c := &cells[i]
		if c.kind == scalarCell && c.interval == at {
			return c.value
		}
		if s.disjoint(c.interval, at) || c.passes(at, pointer) {
			continue
		}
		inside := c.holds(s, at)
		switch {
		case c.kind == zeroCell && inside && !varies:
			return x.Zero
		case c.kind == copyCell && inside:
			return x.readCells(s, c.source.object, c.source.cells, at.shifted(c.source.shift), pointer)
		case c.kind == familyCell && c.member != nil && interleave(at, sized(c.member.first, at.hi.Sub(at.lo)), c.member.stride):
			continue
		case c.kind == familyCell:
			if v := x.memberAt(c, at.lo); v != nil {
				return v
			}
		}
		key.origin, key.detail = c.value, c.lo
		if key.origin == nil {
			key.origin = o.address()
		}
		return x.obscuredRead(s, key, cells[:i+1], at)
	}
	key.origin = o.address()
	if o.isLasting() || varies {
		return x.unknownAt(key, sym.Symbol, o.atom.Flags)
	}
	return x.unknownAt(key, sym.Undefined, 0)
}

// passes reports whether a read cannot be of c's bytes because their types differ.
func (c *cell) passes(at interval, pointer bool) bool {
	switch c.kind {
	case scalarCell, familyCell:
		return c.pointer != pointer && (c.lo == nil || !c.lo.IsConst() || !at.lo.IsConst())
	case blobCell:
		return pointer && !c.pointer
	default:
		return false
	}
}

// holds takes an access at an unknown index to lie in a cell that starts where the object does.
func (c *cell) holds(s *state, at interval) bool {
	return s.covers(c.interval, at) || c.lo != nil && c.lo.IsConst() && c.lo.Const == 0 && c.hi != nil && !c.hi.IsConst()
}

// obscuredRead is a read that any of the cells may answer.
func (x *machine) obscuredRead(s *state, key unknownKey, cells []cell, at interval) value {
	var flags sym.Flags
	if top := cells[len(cells)-1]; top.kind == blobCell {
		flags = top.value.Flags
	}
	v := x.unknownAt(key, sym.Symbol, flags)
	if !key.pointer {
		return v
	}
	if base := v.Base(); x.objects[base.ID] == nil {
		o := x.objectAt(base)
		for _, c := range cells {
			if c.kind != blobCell && c.pointer && !s.disjoint(c.interval, at) {
				x.mayBe(o, c.value)
			}
		}
	}
	return v
}

func (x *machine) unknownAt(key unknownKey, kind sym.Kind, flags sym.Flags) value {
	v := x.unknowns[key]
	if v == nil {
		a := x.NewAtom(kind, flags|key.offset.Flags&(sym.Varying|sym.Passing))
		a.Address, v = key.pointer, a.Value
		x.unknowns[key] = v
	}
	return v
}

// memberAt returns a family's value at an offset, or nil.
func (x *machine) memberAt(c *cell, offset value) value {
	if c.member == nil && c.value.Base() != nil {
		return nil
	} else if c.member == nil {
		return c.value
	}
	index, ok := offset.Sub(c.member.first).Exact(c.member.stride)
	if !ok {
		return nil
	}
	return c.value.Replace(func(a *sym.Atom) value {
		if a == c.member.counter {
			return index
		}
		return a.Value
	})
}

// write puts a cell on top of an object's, and returns those that it hides.
func (x *machine) write(s *state, o *object, top cell) (hidden []cell) {
	c := x.content(s, o)
	if c == nil && o.local != nil && o.local.Register {
		c = &content{}
	} else if c == nil || o.constant || c.full && top.kind == scalarCell && !top.pointer {
		return nil
	}
	changed := *c
	changed.full = c.full && top.kind != zeroCell && top.kind != copyCell
	changed.cells = make([]cell, 0, len(c.cells)+1)
	for _, under := range c.cells {
		keepsPointers := top.kind == blobCell && !top.pointer && (under.pointer || under.kind == zeroCell || under.kind == copyCell)
		if under.interval != top.interval && !s.covers(top.interval, under.interval) || keepsPointers {
			changed.cells = append(changed.cells, under)
		} else if under.pointer {
			hidden = append(hidden, under)
		}
	}
	changed.cells = append(changed.cells, top)
	s.set(o, &changed)
	if len(changed.cells) > maxCells {
		x.forget(s, o, interval{}, true, sym.Havoc)
		x.update(s, o, func(c *content) { c.full = o.typ != nil && o.typ.Kind == ir.Array })
	}
	return hidden
}

func (x *machine) put(s *state, o *object, offset value, size int64, v value, pointer bool) {
	v = x.nameFloat(v)
	for _, old := range x.write(s, o, cell{interval: interval{offset, offset.Plus(size)}, value: v, pointer: pointer || v.Base() != nil}) {
		x.dropPointer(s, old.value)
	}
}

// forget makes a stretch of an object unknown: its numbers, and if asked its pointers too.
func (x *machine) forget(s *state, o *object, at interval, pointers bool, flags sym.Flags) {
	if c := x.content(s, o); c != nil && pointers {
		for _, target := range x.pointees(s, c, at) {
			x.obscure(s, target)
		}
	}
	x.write(s, o, cell{interval: at, kind: blobCell, value: x.symbol(blobRole, flags).Value, pointer: pointers})
}

// pointees returns the objects that pointers in a stretch of c may lead to.
func (x *machine) pointees(s *state, c *content, at interval) (list []*object) {
	for _, held := range c.cells {
		if held.pointer && held.kind != blobCell && !s.disjoint(held.interval, at) {
			list = x.targets(held.value, list)
		}
	}
	return list
}

// copyCells copies values, but leaves the pointers for which keep, which may be nil, holds.
func (x *machine) copyCells(s *state, to *object, at interval, from *object, shift value, keep func(cell) bool) {
	target, original := x.content(s, to), x.content(s, from)
	if target == nil {
		return
	}
	if original == nil {
		x.forget(s, to, at, true, sym.Havoc)
		return
	}
	src := &source{object: from, cells: original.cells, shift: shift}
	for _, c := range original.cells {
		if c.source != nil {
			src.depth = max(src.depth, c.source.depth+1)
		}
	}
	if src.depth > maxCopyDepth {
		src.cells, src.depth = x.flatten(original.cells), 0
	}
	x.write(s, to, cell{interval: at, kind: copyCell, source: src})
	if original.computedFloats {
		x.computeFloats(s, to)
	}
	// Pointers are repeated on top, where the searches for them look.
	for i, c := range original.cells {
		if c.pointer && c.kind != blobCell && !s.disjoint(c.interval, at.shifted(shift)) && isVisible(s, original.cells, i) {
			c.interval = c.shifted(shift.Times(-1))
			if c.member != nil {
				c.member = &member{c.member.counter, c.member.first.Sub(shift), c.member.stride}
			}
			x.write(s, to, c)
		}
	}
	for _, c := range target.cells {
		if keep != nil && c.pointer && c.kind != blobCell && keep(c) {
			x.write(s, to, c)
		}
	}
}

// isVisible reports whether no later cell may hide the pointer in cells[i].
func isVisible(s *state, cells []cell, i int) bool {
	return !slices.ContainsFunc(cells[i+1:], func(above cell) bool {
		return above.kind != scalarCell && (above.kind != blobCell || above.pointer) && !s.disjoint(above.interval, cells[i].interval)
	})
}

func (x *machine) flatten(cells []cell) []cell {
	flat := slices.Clone(cells)
	for i, c := range flat {
		if c.kind == copyCell {
			flat[i] = cell{interval: c.interval, kind: blobCell, value: x.symbol(blobRole, sym.Havoc).Value, pointer: true}
		}
	}
	return flat
}

// isWritten reports whether the program has put anything in an object, as opposed to the loader.
func (c *content) isWritten() bool {
	return c.computedFloats || c.vague || slices.ContainsFunc(c.cells, func(held cell) bool { return held.kind != zeroCell || held.lo != nil })
}

package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

// Read returns the scalar at an offset. It is no access by the program, and so checks nothing.
func (s *State) Read(o *Object, offset sym.Value, size int64, pointer bool) sym.Value {
	c := s.Content(o)
	if c == nil {
		return s.heap.unknownAt(unknownKey{origin: o.Address(), offset: offset, pointer: pointer}, sym.Symbol, sym.Havoc)
	}
	at := c.fold(constraint.Bytes(offset, size))
	if !pointer {
		at = c.inFirstPass(at)
	}
	s.heap.watcher.use(o, at, kindOf(readsNumber, pointer))
	return s.readCells(o, c.Cells, at, pointer)
}

// ReadPointer returns the pointer at an offset.
func (s *State) ReadPointer(o *Object, offset sym.Value) sym.Value {
	return s.Read(o, offset, PointerSize, true)
}

// ValueUnder returns what o, which must be alive, holds where another path has a cell.
func (s *State) ValueUnder(o *Object, c Cell) sym.Value {
	return s.readCells(o, s.Content(o).Cells, c.Interval, c.Pointer)
}

func (s *State) readCells(o *Object, cells []Cell, at constraint.Interval, pointer bool) sym.Value {
	varies := at.Lo.Is(sym.Varying)
	for i := len(cells) - 1; i >= 0; i-- {
		c := &cells[i]
		if c.Kind == Scalar && c.Interval == at {
			return c.Value
		}
		if s.Disjoint(c.Interval, at) || c.differsInType(at, pointer) {
			continue
		}
		inside := c.holds(s, at)
		switch {
		case c.Kind == Zeros && inside && !varies:
			return s.heap.clock.Zero
		case c.Kind == Copied && inside:
			return s.readCells(c.source.object, c.source.cells, at.Shifted(c.source.shift), pointer)
		case c.Kind == Table && c.row != nil && constraint.Interleave(at, constraint.Sized(c.row.first, at.Hi.Sub(at.Lo)), c.row.stride):
			continue
		case c.Kind == Table:
			if v := c.elementAt(at.Lo); v != nil {
				return v
			}
		}
		return s.readAmbiguous(o, cells[:i+1], at, pointer)
	}
	key := unknownKey{origin: o.Address(), offset: at.Lo, pointer: pointer}
	if !o.IsLasting() && !varies {
		return s.heap.unknownAt(key, sym.Undefined, 0)
	}
	v := s.heap.unknownAt(key, sym.Symbol, o.Atom.Flags)
	if pointer {
		s.explainLoad(v, o, origin{})
	}
	return v
}

// readAmbiguous is a read that any of the cells may answer.
func (s *State) readAmbiguous(o *Object, cells []Cell, at constraint.Interval, pointer bool) sym.Value {
	top := &cells[len(cells)-1]
	var flags sym.Flags
	var known origin
	key := unknownKey{origin: top.Value, detail: top.Lo, offset: at.Lo, pointer: pointer}
	if top.Kind == Unknown {
		flags = top.Value.Flags
	} else {
		// Only unknown bytes have an identity. The same value may lie on top of many objects.
		key.holder = o
	}
	v := s.heap.unknownAt(key, sym.Symbol, flags)
	if !pointer {
		return v
	}
	if top.Kind == Unknown {
		known = s.heap.origin(top.Value.Atom())
		known = s.firstLoss(known.earlier, at, known)
	}
	s.explainLoad(v, o, known)
	target := s.heap.At(v.Base())
	for _, c := range cells {
		if c.HoldsKnownPointer() && !s.Disjoint(c.Interval, at) {
			s.MayBe(target, c.Value)
		}
	}
	return v
}

// HoldsOnlyZeros reports whether all of o is known to be zero.
func (s *State) HoldsOnlyZeros(o *Object) bool {
	c := s.Content(o)
	if c == nil || c.ComputedFloats || len(c.Cells) == 0 || slices.ContainsFunc(c.Cells, func(held Cell) bool { return held.Kind != Zeros }) {
		return false
	}
	return s.Covers(c.Cells[0].Interval, constraint.Sized(s.heap.clock.Zero, c.Size))
}

// IsBlank reports whether o is alive, and nothing has been put in it.
func (s *State) IsBlank(o *Object) bool {
	c := s.Content(o)
	return c != nil && len(c.Cells) == 0 && !c.ComputedFloats && !o.IsLasting()
}

// HoldsValue reports whether a value has been stored in o, or was read from what it began with.
func (s *State) HoldsValue(o *Object, v sym.Value) bool {
	c := s.Content(o)
	if c != nil && slices.ContainsFunc(c.Cells, func(held Cell) bool { return held.Kind == Scalar && held.Value == v }) {
		return true
	}
	for key, read := range s.heap.unknowns {
		if read == v && key.origin == o.Address() {
			return true
		}
	}
	return false
}

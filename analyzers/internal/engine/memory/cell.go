package memory

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

// Cell is one write to an object. An object's cells lie on top of each other, the newest last.
type Cell struct {
	constraint.Interval
	Kind CellKind
	// Pointer says that a scalar or a table was stored as pointers, or that unknown bytes may hold some.
	Pointer bool
	// Value is a scalar's value, the identity of unknown bytes, or an arbitrary element of a table.
	Value sym.Value

	source *source
	row    *row
}

// CellKind says what a cell holds.
type CellKind uint8

// The kinds of cell.
const (
	Scalar CellKind = iota
	Unknown
	Zeros
	Copied // what another object held at the time of a copy
	Table  // the pointers or handles that a loop stored
)

// source is an object's cells at the time of a copy.
type source struct {
	object *Object
	cells  []Cell
	shift  sym.Value // from the copy's offsets to the source's
	depth  int
}

// row says that a table's value lies at first + stride * counter.
type row struct {
	counter       *sym.Atom
	first, stride sym.Value
}

// ScalarCell returns the cell of a value of some size, which is a pointer if it has an address in it.
func ScalarCell(offset sym.Value, size int64, v sym.Value, pointer bool) Cell {
	return Cell{Interval: constraint.Bytes(offset, size), Value: v, Pointer: pointer || v.Base() != nil}
}

// HoldsKnownPointer reports whether c's value is a pointer.
func (c *Cell) HoldsKnownPointer() bool { return c.Pointer && c.Kind != Unknown }

// differsInType reports whether a read cannot be of c's bytes because only one of the two is a pointer.
func (c *Cell) differsInType(at constraint.Interval, pointer bool) bool {
	switch c.Kind {
	case Scalar, Table:
		return c.Pointer != pointer && (c.Lo == nil || !c.Lo.IsConst() || !at.Lo.IsConst())
	case Unknown:
		return pointer && !c.Pointer
	default:
		return false
	}
}

// holds takes an access at an unknown index to lie in a cell that starts where the object does.
func (c *Cell) holds(s *State, at constraint.Interval) bool {
	return s.Covers(c.Interval, at) || c.Lo != nil && c.Lo.IsConst() && c.Lo.Const == 0 && c.Hi != nil && !c.Hi.IsConst()
}

// elementAt returns a table's value at an offset, or nil.
func (c *Cell) elementAt(offset sym.Value) sym.Value {
	if c.row == nil && c.Value.Base() != nil {
		return nil
	} else if c.row == nil {
		return c.Value
	}
	index, ok := offset.Sub(c.row.first).Exact(c.row.stride)
	if !ok {
		return nil
	}
	return c.Value.Replace(func(a *sym.Atom) sym.Value {
		if a == c.row.counter {
			return index
		}
		return a.Value
	})
}

// IsUndefined reports whether v is what storage holds before it is written.
func IsUndefined(v sym.Value) bool { return v.Atom() != nil && v.Atom().Kind == sym.Undefined }

package effect

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// This file has the loads and stores in a table of pointers, and tells the loops around them how
// they are best followed.

// read returns the scalar at an offset, which may lie in any element of a summary.
func (x Data) read(s *machine.State, o *memory.Object, offset sym.Value, size int64, pointer bool) sym.Value {
	if offset.IsConst() {
		return s.Read(o, offset, size, pointer)
	}
	if pointer {
		x.beforeElement(s, o, offset, o.HasUnknownOrigin() && len(s.Pointees(o, constraint.Interval{})) == 0)
	}
	switch first, isSibling := s.Sibling(o, offset); {
	case isSibling && !pointer:
		return x.Heap.NumberIn(o, offset, offset.Flags&sym.Havoc)
	case isSibling:
		v := s.Read(o, first, size, true)
		if target, _ := s.Resolve(v); v.IsConst() || target != nil && (!target.HasUnknownOrigin() || target.Host().Seeded) {
			return s.AsSibling(v, o, offset)
		}
	}
	v := s.Read(o, offset, size, pointer)
	if pointer && !s.HasElements(o) && v.Base() != nil && (len(s.Aliases(x.Heap.At(v.Base()))) > 0 || o.Class == event.Contained && s.HoldsOnlyZeros(o)) {
		x.NoteListedPointer(offset)
	}
	return v
}

// beforeElement prepares a table for the use of a pointer at a variable offset. makes says that the table
// may become a summary.
func (x Data) beforeElement(s *machine.State, o *memory.Object, offset sym.Value, makes bool) {
	if makes && x.Kernel == nil {
		s.Summarise(o, offset)
	}
	if s.HasElements(o) {
		x.NoteElements(offset)
		if s.IsInEach(o, offset) {
			s.GatherElements(o)
		}
	}
}

// storeInSibling reports whether a store goes to an element that may or may not be the one which
// stands for all. What that one holds there becomes unknown.
func (x Data) storeInSibling(s *machine.State, o *memory.Object, offset sym.Value, size int64, v sym.Value, pointer bool) bool {
	first, isSibling := s.Sibling(o, offset)
	switch {
	case !isSibling:
		if pointer && x.Summary != nil && x.Kernel == nil && s.IsInEach(o, offset) {
			// A summary would take it for a pointer that each pass hands to the next.
			x.Summary.Abandoned = true
		}
	case pointer:
		why := x.Loss(event.UnknownElement)
		s.Escape(v, why)
		s.EscapeFrom(o, constraint.Bytes(first, size), why)
		s.Havoc(o, constraint.Bytes(first, size), sym.Havoc, why)
	default:
		s.HavocNumbers(o, constraint.Bytes(first, size), sym.Havoc)
	}
	return isSibling
}

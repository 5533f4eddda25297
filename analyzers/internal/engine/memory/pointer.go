package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
)

// Resolve splits a pointer. The object is nil for a null or wholly unknown one.
func (s *State) Resolve(pointer sym.Value) (o *Object, offset sym.Value) {
	if a := pointer.Atom(); a != nil && a.Address && a.Kind == sym.Symbol {
		return s.heap.At(a), s.heap.clock.Zero
	}
	pointer = s.Facts.Simplify(pointer)
	base := pointer.Base()
	if base == nil || base.Kind == sym.Undefined {
		return nil, nil
	}
	offset = pointer.Sub(base.Value)
	if base.Kind == sym.Choice {
		// Code that follows a pointer believes that it is not null.
		if base.X.IsConst() {
			return s.Resolve(base.Y.Add(offset))
		} else if base.Y.IsConst() {
			return s.Resolve(base.X.Add(offset))
		}
	}
	return s.heap.At(base), offset
}

// Targets appends to a list the objects that v, which may be nil, may point to.
func (s *State) Targets(v sym.Value, list []*Object) []*Object {
	if v == nil || v.Base() == nil {
		return list
	}
	o := s.heap.At(v.Base())
	if aliases := s.Aliases(o); len(aliases) > 0 {
		list = appendMissing(list, aliases)
	}
	if !slices.Contains(list, o) {
		list = append(list, o)
	}
	return list
}

// Pointees returns the objects that the pointers in an interval of o may lead to.
func (s *State) Pointees(o *Object, at constraint.Interval) (list []*Object) {
	s.eachPointer(o, at, func(pointer sym.Value) { list = s.Targets(pointer, list) })
	return list
}

func (s *State) eachPointer(o *Object, at constraint.Interval, visit func(sym.Value)) {
	if c := s.Content(o); c != nil {
		at = c.fold(at)
		s.heap.watcher.use(o, at, readsCells)
		for _, held := range c.Cells {
			if held.HoldsKnownPointer() && !s.Disjoint(held.Interval, at) {
				visit(held.Value)
			}
		}
	}
}

// LeadsTo reports whether v, which may be nil, may point into o.
func (s *State) LeadsTo(v sym.Value, o *Object) bool {
	return v != nil && (v.Has(o.Atom) || slices.Contains(s.Targets(v, nil), o))
}

// HoldsPointerTo reports whether any object may hold a pointer into o.
func (s *State) HoldsPointerTo(o *Object) (found bool) {
	holds := func(c *Content) bool {
		return c != nil && slices.ContainsFunc(c.Cells, func(held Cell) bool { return held.Kind != Unknown && s.LeadsTo(held.Value, o) })
	}
	if o.holder != nil && holds(s.contents.Get(o.holder.Atom.ID)) {
		return true
	}
	// The oldest holder is the likeliest to last.
	s.EachObject(func(holder *Object, c *Content) {
		if s.heap.clock.Steps++; (!found || holder.Atom.ID < o.holder.Atom.ID) && holds(c) {
			found, o.holder = true, holder
		}
	})
	return found
}

// NoteHolder makes an object of unknown origin reachable from the one that had a pointer to it from the start.
func (h *Heap) NoteHolder(o, holder *Object) {
	if !slices.Contains(h.held[holder], o) {
		h.held[holder] = append(h.held[holder], o)
	}
}

// ForgetHolders undoes NoteHolder, for another entry.
func (h *Heap) ForgetHolders() { clear(h.held) }

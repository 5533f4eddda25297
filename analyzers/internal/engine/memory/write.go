package memory

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

const (
	maxCells     = 192
	maxCopyDepth = 6
)

// Write puts a cell on top of o's, and returns the pointers that it hides.
func (s *State) Write(o *Object, top Cell) (hidden []Cell) {
	c := s.Content(o)
	if c == nil && o.IsRegister() {
		c = &Content{}
	} else if c == nil || o.Constant != nil || o.Kind == GroupShared || c.full && top.Kind == Scalar && !top.Pointer {
		return nil
	}
	if top.Interval = c.fold(top.Interval); top.Kind == Scalar {
		s.heap.watcher.use(o, top.Interval, kindOf(writesNumber, top.Pointer))
	}
	changed := *c
	changed.full = c.full && top.Kind != Zeros && top.Kind != Copied
	changed.Cells = make([]Cell, 0, len(c.Cells)+1)
	for _, under := range c.Cells {
		keepsPointers := top.Kind == Unknown && !top.Pointer && (under.Pointer || under.Kind == Zeros || under.Kind == Copied)
		if under.Interval != top.Interval && !s.Covers(top.Interval, under.Interval) || keepsPointers {
			changed.Cells = append(changed.Cells, under)
		} else if under.Pointer {
			hidden = append(hidden, under)
		}
	}
	changed.Cells = append(changed.Cells, top)
	s.Set(o, &changed)
	if len(changed.Cells) > maxCells {
		s.Havoc(o, constraint.Interval{}, sym.Havoc, s.heap.clock.Loss(event.ValueLimit))
		s.Update(o, func(c *Content) { c.full = o.Type != nil && o.Type.Kind == ir.Array })
	}
	return hidden
}

// CopyValues gives an interval of one object the values of another, whose offsets are greater by
// shift. It leaves the pointers for which keep, which may be nil, holds.
func (s *State) CopyValues(to *Object, at constraint.Interval, from *Object, shift sym.Value, keep func(Cell) bool) {
	target, original := s.Content(to), s.Content(from)
	if target == nil {
		return
	}
	if original == nil {
		s.Havoc(to, at, sym.Havoc, s.WhyUnknown(from))
		return
	}
	read := original.inFirstPass(original.fold(at.Shifted(shift)))
	if len(s.Pointees(from, read)) > 0 && at.Lo != nil {
		s.Summarise(to, at.Lo)
	}
	if at.Lo != nil {
		at = s.Content(to).fold(at)
		shift = read.Lo.Sub(at.Lo)
	}
	s.Write(to, Cell{Interval: at, Kind: Copied, source: s.snapshot(from, original.Cells, shift)})
	if original.ComputedFloats {
		s.ComputeFloats(to)
	}
	// Pointers are repeated on top, where the searches for them look.
	for i, c := range original.Cells {
		if c.HoldsKnownPointer() && !s.Disjoint(c.Interval, at.Shifted(shift)) && s.isVisible(original.Cells, i) {
			c.Interval = c.Shifted(shift.Times(-1))
			if c.row != nil {
				c.row = &row{c.row.counter, c.row.first.Sub(shift), c.row.stride}
			}
			s.Write(to, c)
		}
	}
	for _, e := range original.Elements {
		if shift.IsConst() && !s.Disjoint(s.laterOf(e), read) && s.Covers(constraint.Interval{Lo: read.Lo}, s.firstOf(e)) && !slices.Contains(target.Elements, e.shifted(-shift.Const)) {
			s.addElements(to, e.shifted(-shift.Const))
		}
	}
	for _, c := range target.Cells {
		if keep != nil && c.HoldsKnownPointer() && keep(c) {
			s.Write(to, c)
		}
	}
}

// snapshot returns the source of a copy. In a long chain of copies the older ones become unknown.
func (s *State) snapshot(o *Object, cells []Cell, shift sym.Value) *source {
	src := &source{object: o, cells: cells, shift: shift}
	for _, c := range cells {
		if c.source != nil {
			src.depth = max(src.depth, c.source.depth+1)
		}
	}
	if src.depth > maxCopyDepth {
		lost := origin{why: s.heap.clock.Loss(event.ValueLimit), holder: o}
		src.depth, src.cells = 0, plist.Changed(cells, func(c *Cell) {
			if c.Kind == Copied {
				*c = s.heap.unknownCell(c.Interval, s.heap.clock.Symbol(point.UnknownBytes, sym.Havoc), lost)
			}
		})
	}
	return src
}

// isVisible reports whether no later cell may hide the pointer in cells[i].
func (s *State) isVisible(cells []Cell, i int) bool {
	return !slices.ContainsFunc(cells[i+1:], func(above Cell) bool {
		return above.Kind != Scalar && (above.Kind != Unknown || above.Pointer) && !s.Disjoint(above.Interval, cells[i].Interval)
	})
}

// ComputeFloats notes that floating-point numbers were written to o, and not kept in its cells.
func (s *State) ComputeFloats(o *Object) {
	for _, each := range plist.With(s.Aliases(o), o) {
		if c := s.Content(each); c != nil && !c.ComputedFloats {
			s.Update(each, func(c *Content) { c.ComputedFloats = true })
		}
	}
}

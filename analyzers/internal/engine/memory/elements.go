package memory

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Elements is a summary of a table: elements that a loop has filled alike, of which the first
// stands for all. After
//
//	for (i = 0; i < n; i++) rows[i] = malloc(m);
//
// there is one block. A loop over all rows reads and writes the cells of rows[0], and so does the
// index 0. Any other row is unknown or, if it may be any, is a Sibling of the first.
type Elements struct {
	// First is the offset of the first element, and Stride the size of each.
	First, Stride int64
	// End is where the last ends, or nil for the end of the object.
	End sym.Value
}

func (e Elements) holds(offset int64) bool { return e.First <= offset && offset < e.First+e.Stride }

func (e Elements) shifted(by int64) Elements {
	if e.First += by; e.End != nil {
		e.End = e.End.Plus(by)
	}
	return e
}

func (s *State) firstOf(e Elements) constraint.Interval {
	return constraint.Bytes(s.heap.clock.Int(e.First), e.Stride)
}

func (s *State) laterOf(e Elements) constraint.Interval {
	return constraint.Interval{Lo: s.heap.clock.Int(e.First + e.Stride), Hi: e.End}
}

func counterIn(t sym.Term, fits func(*sym.Atom) bool) *sym.Atom {
	if i := slices.IndexFunc(t.Atoms, func(a *sym.Atom) bool { return a.Kind == sym.Counter && fits(a) }); i >= 0 {
		return t.Atoms[i]
	}
	return nil
}

func startsAtZero(a *sym.Atom) bool { return a.Lo != nil && a.Lo.IsConst() && a.Lo.Const == 0 }

func countsPasses(a *sym.Atom) bool { return a.Flags == sym.Passing }

// fold moves an interval in each element of a summary to the first element.
func (c *Content) fold(at constraint.Interval) constraint.Interval {
	if len(c.Elements) == 0 || at.Lo == nil || at.Hi == nil || !at.Lo.Is(sym.Varying|sym.Passing) {
		return at
	}
	lo := at.Lo
	for _, t := range at.Lo.Terms {
		counter := counterIn(t, startsAtZero)
		if counter == nil {
			continue
		}
		value := counter.Lo
		if t.Coef < 0 && counter.Hi != nil { // the loop runs backwards
			value = counter.Hi
		}
		moved := lo.Replace(func(a *sym.Atom) sym.Value {
			if a == counter {
				return value
			}
			return a.Value
		})
		if slices.ContainsFunc(c.Elements, func(e Elements) bool { return e.holds(moved.Const) && t.Coef%e.Stride == 0 }) {
			lo = moved
		}
	}
	return at.Shifted(lo.Sub(at.Lo))
}

// inFirstPass moves a read of numbers that goes with a sweep's passes to the first pass, whose
// element is the one that is followed. What the sweep has written itself is read where it lies.
func (c *Content) inFirstPass(at constraint.Interval) constraint.Interval {
	if at.Lo == nil || !at.Lo.Is(sym.Passing) || slices.ContainsFunc(c.Cells, func(held Cell) bool { return held.Is(sym.Passing) || held.HoldsKnownPointer() }) {
		return at
	}
	return at.Shifted(at.Lo.Replace(func(a *sym.Atom) sym.Value {
		if a.Kind == sym.Counter && countsPasses(a) && startsAtZero(a) {
			return a.Lo
		}
		return a.Value
	}).Sub(at.Lo))
}

// IsInEach reports whether an offset runs through all the elements of a summary.
func (s *State) IsInEach(o *Object, offset sym.Value) bool {
	c, at := s.Content(o), constraint.Bytes(offset, 1)
	return c != nil && c.fold(at) != at
}

// HasElements reports whether a part of o is a summary.
func (s *State) HasElements(o *Object) bool {
	c := s.Content(o)
	return c != nil && len(c.Elements) > 0
}

// Summarise lets the first element stand for all, if an offset moves with the passes of a loop.
func (s *State) Summarise(o *Object, offset sym.Value) {
	if !offset.Is(sym.Passing) || offset.Const < 0 || s.Content(o) == nil ||
		slices.ContainsFunc(offset.Terms, func(t sym.Term) bool { return t.Coef < PointerSize || counterIn(t, countsPasses) == nil }) {
		return
	}
	// The outer dimension comes first.
	for _, t := range slices.SortedFunc(slices.Values(offset.Terms), func(a, b sym.Term) int { return cmp.Compare(b.Coef, a.Coef) }) {
		if !slices.ContainsFunc(s.Content(o).Elements, func(e Elements) bool {
			return e.holds(offset.Const) && t.Coef%e.Stride == 0 || !e.holds(offset.Const) && !s.Disjoint(s.laterOf(e), constraint.Bytes(s.heap.clock.Int(offset.Const), 1))
		}) {
			s.addElements(o, s.elementsAt(o, offset.Const, t))
		}
	}
}

// elementsAt works out the table that has an element at an offset, and through which a term runs.
func (s *State) elementsAt(o *Object, offset int64, t sym.Term) Elements {
	e := Elements{First: offset - offset%t.Coef, Stride: t.Coef}
	if first, end, ok := arrayAt(o.Type, offset, e.Stride); ok {
		e.First, e.End = offset-(offset-first)%e.Stride, s.heap.clock.Int(end)
	} else if counter := counterIn(t, countsPasses); o.Class != event.Contained && len(t.Atoms) == 1 && counter.Reach != nil && (e.First > 0 || counter.Reach.IsConst()) {
		// It may be a member, with others behind it.
		e.End = counter.Reach.Plus(1).Times(e.Stride).Plus(e.First)
		if !startsAtZero(counter) {
			e.End = e.End.Plus(e.Stride)
		}
	}
	return e
}

// arrayAt finds, in an object of type t, the array that holds an offset and has elements of some size.
func arrayAt(t *ir.Type, offset, stride int64) (first, end int64, ok bool) {
	switch {
	case t == nil || t.Size <= 0:
	case t.Kind == ir.Array && t.Elem.Size == stride:
		return 0, t.Size, true
	case t.Kind == ir.Array && t.Elem.Size > 0:
		start := offset - offset%t.Elem.Size
		first, end, ok = arrayAt(t.Elem, offset-start, stride)
		return start + first, start + end, ok
	case t.Record != nil:
		for _, field := range t.Record.Fields {
			if field.Offset <= offset && offset < field.Offset+field.Type.Size {
				first, end, ok = arrayAt(field.Type, offset-field.Offset, stride)
				return field.Offset + first, field.Offset + end, ok
			}
		}
	}
	return 0, 0, false
}

func (s *State) addElements(o *Object, e Elements) {
	s.Update(o, func(c *Content) {
		c.Elements = plist.With(c.Elements, e)
		c.Cells = plist.Changed(c.Cells, func(held *Cell) {
			folded := c.fold(held.Interval)
			if held.source != nil && folded != held.Interval {
				moved := *held.source
				moved.shift = moved.shift.Add(held.Lo.Sub(folded.Lo))
				held.source = &moved
			}
			held.Interval = folded
		})
	})
	s.forgetLater(o, e)
}

// GatherElements gives up on what has been stored in single later elements, which a loop over all
// would pass by.
func (s *State) GatherElements(o *Object) {
	for _, e := range s.Content(o).Elements {
		if slices.ContainsFunc(s.Content(o).Cells, func(held Cell) bool { return held.HoldsKnownPointer() && s.isLater(e, held) }) {
			s.forgetLater(o, e)
		}
	}
}

func (s *State) isLater(e Elements, c Cell) bool {
	if c.Lo == nil || c.Lo.IsConst() && c.Lo.Const < e.First+e.Stride {
		return false
	}
	return !s.Disjoint(c.Interval, s.laterOf(e)) && s.Disjoint(c.Interval, s.firstOf(e))
}

// forgetLater makes all elements but the first unknown, with the storage that only they lead to.
func (s *State) forgetLater(o *Object, e Elements) {
	why := s.heap.clock.LossAt(event.LaterRow, o.Born)
	var later []sym.Value
	s.Update(o, func(c *Content) {
		c.Cells = plist.Filter(c.Cells, func(held Cell) bool {
			if held.HoldsKnownPointer() && s.isLater(e, held) {
				later = append(later, held.Value)
			}
			return !s.isLater(e, held)
		})
	})
	s.Write(o, s.heap.unknownCell(s.laterOf(e), s.heap.clock.Symbol(point.UnknownBytes, sym.Derived), origin{why: why, holder: o}))
	if len(later) == 0 {
		return
	}
	kept := map[*Object]bool{}
	s.EachReachable(o.Address(), func(held *Object) { kept[held] = true })
	for _, pointer := range later {
		s.EachReachable(pointer, func(held *Object) {
			if !kept[held] {
				s.Invalidate(held, why)
			}
		})
	}
}

// Sibling returns the place in the first element that matches an offset which may lie in any one
// element, or in the storage of any one. It fails for other offsets.
func (s *State) Sibling(o *Object, offset sym.Value) (first sym.Value, ok bool) {
	if offset.IsConst() {
		return nil, false
	}
	first, ok = withoutSibling(offset), offset.Is(sym.Sibling)
	c := s.Content(o)
	if c == nil || len(c.Elements) == 0 {
		return first, ok
	}
	at := c.fold(constraint.Bytes(first, 1))
	for _, e := range c.Elements {
		if !at.Lo.IsConst() && sym.Period(at.Lo, nil, nil)%e.Stride == 0 && !s.Disjoint(at, s.firstOf(e)) {
			return s.heap.clock.Int(e.First + ((at.Lo.Const-e.First)%e.Stride+e.Stride)%e.Stride), true
		}
	}
	return first, ok
}

func withoutSibling(v sym.Value) sym.Value {
	return v.Replace(func(a *sym.Atom) sym.Value {
		if a.Flags&sym.Sibling != 0 && !a.Address {
			return a.Value.Times(0)
		}
		return a.Value
	})
}

// AsSibling turns the first element's pointer into that of the element at an offset of a table. It
// leads into the same object, so that it is mapped alike, but at a place that is no evidence of anything.
func (s *State) AsSibling(pointer sym.Value, table *Object, offset sym.Value) sym.Value {
	if pointer.Base() == nil || s.heap.At(pointer.Base()).Constant != nil {
		return pointer
	}
	return pointer.Add(s.heap.NumberIn(table, offset, sym.Havoc|sym.Sibling))
}

// IsPerElement reports whether a cell of o stands for one in each of many elements.
func (s *State) IsPerElement(o *Object, at constraint.Interval) bool {
	return o.Repeated || at.Lo != nil && slices.ContainsFunc(s.Content(o).Elements, func(e Elements) bool { return e.holds(at.Lo.Const) })
}

package memory

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Widen returns a new value, with the flags, that may be either of two or anything between them.
func (s *State) Widen(v, w sym.Value, flags sym.Flags) sym.Value {
	if (v.Flags|w.Flags)&sym.Sibling != 0 {
		flags |= sym.Sibling | sym.Havoc
	}
	a := s.heap.clock.NewAtom(sym.Symbol, flags)
	if base := v.Base(); base != nil && base == w.Base() && base.Flags&sym.Varying == 0 {
		return base.Value.Add(a.Value)
	}
	if base := cmp.Or(v.Base(), w.Base()); base != nil {
		a.Address = true
		s.MayBe(s.heap.At(a), v, w)
		from := s.originOfPointer(base)
		if from.why == nil {
			from = origin{why: s.heap.clock.Loss(event.ChangedInLoop)}
		}
		s.heap.setOrigin(a, from)
	}
	return a.Value
}

// Generalise turns the state after an arbitrary pass of a loop, or an arbitrary thread of a kernel,
// into the state after all of them: it rids what changed since entry of the Varying atoms, and
// gives the outcome flags to what replaces them. The counter is nil unless it ran through all its
// values. It returns the objects that the passes made and put in a table.
func (s *State) Generalise(entry *State, counter *sym.Atom, outcome sym.Flags) (rows []*Object) {
	EachChange(entry, s, func(o *Object, before, after *Content) {
		if after == nil {
			return
		}
		c := *after
		if before == nil && c.Size != nil && c.Size.Is(sym.Varying) {
			c.Size = nil
		}
		c.Cells = make([]Cell, 0, len(after.Cells))
		for _, written := range after.Cells {
			if before == nil || !slices.Contains(before.Cells, written) {
				if written = s.generaliseCell(o, written, counter, outcome); written.Kind == Table {
					rows = s.Targets(written.Value, rows)
				}
			}
			if n := len(c.Cells) - 1; written.Kind == Unknown && n >= 0 && c.Cells[n].Kind == Unknown &&
				c.Cells[n].Pointer == written.Pointer && s.Covers(written.Interval, c.Cells[n].Interval) {
				c.Cells = c.Cells[:n]
			}
			c.Cells = append(c.Cells, written)
		}
		s.Set(o, &c)
	})
	return plist.Filter(rows, func(row *Object) bool { return !row.IsLasting() && entry.Content(row) == nil })
}

func (s *State) generaliseCell(o *Object, c Cell, counter *sym.Atom, outcome sym.Flags) Cell {
	unknown := func(at constraint.Interval, flags sym.Flags) Cell {
		var from origin
		if c.Pointer {
			from = s.heap.inherit(c, origin{why: s.heap.clock.Loss(event.ChangedInLoop), holder: o})
		}
		return s.heap.unknownCell(at, s.heap.clock.NewAtom(sym.Symbol, flags), from)
	}
	if !c.Is(sym.Varying) {
		if c.Kind == Scalar && c.Value.Is(sym.Varying) {
			c.Value = s.Widen(c.Value, c.Value, outcome)
		} else if c.Kind == Copied && c.source.shift.Is(sym.Varying) || c.Kind == Unknown && c.Value.Is(sym.Varying) {
			return unknown(c.Interval, outcome)
		}
		return c
	}
	whole, zero := s.Hull(c.Interval, sym.Varying), s.heap.clock.Zero
	if c.Kind == Scalar && c.Value == zero && counter != nil {
		if stride, first, ok := c.Lo.Linear(counter); ok && stride == c.Hi.Sub(c.Lo) && !first.Is(sym.Varying) && whole.Hi != nil {
			return Cell{Interval: whole, Kind: Zeros}
		}
	}
	isHandle := c.Value != nil && c.Value.Atom() != nil && c.Value.Atom().Handle
	if c.Kind != Scalar && c.Kind != Table || c.Value.Base() == nil && !isHandle {
		return unknown(whole, sym.Derived)
	}
	table := Cell{Interval: whole, Kind: Table, Value: c.Value, Pointer: c.Pointer}
	if c.Kind == Scalar && counter != nil {
		stride, first, ok := c.Lo.Linear(counter)
		others := func(a *sym.Atom) bool { return a.Flags&sym.Varying != 0 && a != counter }
		if ok && stride != zero && !first.Is(sym.Varying) && c.Value.Newest(others) == nil {
			table.row = &row{counter, first, stride}
			return table
		}
	}
	if !isHandle {
		table.Value = s.Widen(c.Value, zero, sym.Derived)
	}
	return table
}

// NewRows returns the objects that were made since an earlier state and put in a table, at a place
// that has the flags.
func (s *State) NewRows(before *State, flags sym.Flags) (rows []*Object) {
	EachChange(before, s, func(_ *Object, a, b *Content) {
		for i := 0; a != nil && b != nil && i < len(b.Cells); i++ {
			if c := b.Cells[i]; c.Kind == Scalar && c.Is(flags) {
				if row, _ := s.Resolve(c.Value); row != nil {
					rows = s.Targets(row.Address(), rows)
				}
				rows = s.Targets(c.Value, rows)
			}
		}
	})
	return plist.Filter(rows, func(row *Object) bool {
		return row.Host().Seeded && row.Host().Address().Is(flags) || !row.IsLasting() && before.Content(row) == nil && s.Content(row) != nil
	})
}

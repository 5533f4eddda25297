package memory

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// unknownFromStart stands for the reason in the initial content of globals, which paths with
// different reasons share.
var unknownFromStart = &event.Loss{}

// IsKnown reports whether o is alive, and all that has happened to it is in sight.
func (s *State) IsKnown(o *Object) bool {
	c := s.Content(o)
	return c != nil && c.Escaped == nil && (!o.HasUnknownOrigin() || o.Seeded)
}

// Invalidate notes that code out of sight may have mapped, unmapped or freed o. Its values stay.
func (s *State) Invalidate(o *Object, why *event.Loss) {
	o = o.Host()
	c := s.Content(o)
	if c == nil || o.Constant != nil || !s.IsKnown(o) && (c.Annotation == nil || c.Annotation.OutlastsEscape()) {
		return
	}
	if why.Reason != event.AfterFault && c.Escaped == nil && s.heap.annotator.HandleEscape(s, o) {
		return
	}
	escaped := *c
	o.OutOfSight = true
	escaped.Escaped, escaped.Annotation = cmp.Or(c.Escaped, why), s.heap.annotator.Escaped(s, o, c)
	s.Set(o, &escaped)
}

// InvalidateAliases invalidates all that o may be, since a change or a mapping of o may have happened to
// any of them.
func (s *State) InvalidateAliases(o *Object) {
	if aliases := s.Aliases(o); len(aliases) > 0 {
		why := s.WhyUnknown(o)
		for _, alias := range aliases {
			s.Invalidate(alias, why)
		}
	}
}

// HavocNumbers makes the numbers in an interval of o unknown, with the flags. Its pointers stay.
func (s *State) HavocNumbers(o *Object, at constraint.Interval, flags sym.Flags) {
	s.Havoc(o, at, flags, nil)
}

// Havoc makes all in an interval of o unknown, and so invalidates what its pointers led to. With no
// reason it is HavocNumbers.
func (s *State) Havoc(o *Object, at constraint.Interval, flags sym.Flags, why *event.Loss) {
	from := origin{why: why, holder: o}
	if c := s.Content(o); c != nil && why != nil {
		from.earlier = s.lostParts(c.Cells, at)
		for _, target := range s.Pointees(o, at) {
			s.Invalidate(target, why)
		}
	}
	s.Write(o, s.heap.unknownCell(at, s.heap.clock.Symbol(point.UnknownBytes, flags), from))
}

// HavocAliases accounts for a write to o that may have gone to any of its aliases.
func (s *State) HavocAliases(o *Object, pointers bool) {
	var why *event.Loss
	for _, alias := range s.Aliases(o) {
		if s.heap.clock.Steps++; pointers && why == nil {
			why = s.WhyUnknown(o)
		}
		if !s.isAllLost(alias, pointers) {
			s.Havoc(alias, constraint.Interval{}, sym.Havoc, why)
		}
	}
}

// isAllLost reports whether the last write to o has made all its numbers unknown, or its pointers too.
func (s *State) isAllLost(o *Object, pointers bool) bool {
	c := s.Content(o)
	if c == nil || len(c.Cells) == 0 {
		return false
	}
	top := c.Cells[len(c.Cells)-1]
	return top.Kind == Unknown && top.Interval == constraint.Interval{} && top.Value.Is(sym.Havoc) && (top.Pointer || !pointers)
}

// unknownCell returns a cell that may hold pointers if there is a reason for them to be unknown.
func (h *Heap) unknownCell(at constraint.Interval, identity *sym.Atom, from origin) Cell {
	if from.why != nil {
		h.setOrigin(identity, from)
	}
	return Cell{Interval: at, Kind: Unknown, Value: identity.Value, Pointer: from.why != nil}
}

// ExposeGlobals notes that code out of sight has run, which may have used the globals that other files can
// name. It calls giveUp for each that the path has its own content of.
func (s *State) ExposeGlobals(why *event.Loss, giveUp func(*Object)) {
	s.heap.ForbidReuse()
	for _, o := range s.heap.externals {
		if s.HasOwn(o) {
			giveUp(o)
		}
	}
	s.since = cmp.Or(s.since, why)
}

// ForgetSettings notes that code out of sight has run, which may have changed the libraries' settings.
func (s *State) ForgetSettings() {
	for _, o := range s.heap.settings {
		if s.HasOwn(o) {
			s.HavocNumbers(o, constraint.Interval{}, sym.Havoc)
		}
	}
}

// IsExposed reports whether code out of sight may have used a global since the path began.
func (s *State) IsExposed(global *Object) bool { return s.since != nil && !global.Global.Internal }

// HasUnknownBytes reports whether the pointer at an offset of o has been overwritten with unknown values.
func (s *State) HasUnknownBytes(o *Object, offset sym.Value) bool {
	c := s.Content(o)
	return c == nil || slices.ContainsFunc(c.Cells, func(held Cell) bool {
		return held.Kind == Unknown && held.Pointer && !s.Disjoint(held.Interval, constraint.Bytes(offset, PointerSize))
	})
}

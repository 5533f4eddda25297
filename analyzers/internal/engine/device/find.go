package device

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Presence says whether a device's table has some bytes.
type Presence uint8

// The presences.
const (
	Absent Presence = iota
	Present
	Extending // partly present
	Unclear
)

// Find looks up some bytes of a host object, or a pointer into it if the interval is empty.
func (t Tables) Find(o *memory.Object, device sym.Value, at constraint.Interval) (*Mapping, Presence) {
	c := t.s.Content(o)
	if c == nil {
		return nil, Unclear
	}
	var best *Mapping
	result, mappings := Absent, UsageOf(c).Mappings
	for _, m := range mappings {
		same := t.same(m.Device, device)
		if same == sym.No {
			continue
		}
		switch p := t.compare(m, at, c.Size); {
		case p == Absent:
		case same == sym.Unknown:
			result = Unclear
		case p == Present:
			return m, Present
		case p > result:
			best, result = m, p
		}
	}
	if result == Absent && at.IsEmpty() {
		return t.findByBase(mappings, device, at.Lo)
	}
	return best, result
}

// FindPointer looks up a pointer to an offset of a host object.
func (t Tables) FindPointer(o *memory.Object, device, offset sym.Value) (*Mapping, Presence) {
	return t.Find(o, device, constraint.Interval{Lo: offset, Hi: offset})
}

func (t Tables) compare(m *Mapping, at constraint.Interval, size sym.Value) Presence {
	s, pointer := t.s, at.IsEmpty()
	if pointer {
		at.Hi = at.Lo.Plus(1)
	}
	switch {
	case m.Seeded, m.Lo == at.Lo && (pointer || m.Hi == at.Hi) || s.Covers(m.Interval, at):
		return Present
	case s.Disjoint(m.Interval, at):
		return Absent
	}
	overlaps := s.Overlaps(m.Interval, at)
	switch {
	case overlaps && !m.MayPreexist && m.Hi != nil && at.Hi != nil && (s.Facts.Exceeds(at.Hi, m.Hi, size) || s.Facts.Exceeds(m.Lo, at.Lo, size)):
		return Extending
	case overlaps && m.Lo == at.Lo, m.Lo == t.clock.Zero && (m.Hi == size || pointer):
		// Lengths that cannot be compared are taken to fit.
		return Present
	}
	return Unclear
}

// findByBase finds the section that a pointer leads to although it points before it, or just past it.
func (t Tables) findByBase(mappings []*Mapping, device, offset sym.Value) (*Mapping, Presence) {
	facts := t.s.Facts
	for _, m := range mappings {
		if t.same(m.Device, device) == sym.Yes && (facts.AtMost(m.Base, offset) && facts.AtMost(offset, m.Lo) || offset == m.Hi) {
			return m, Present
		}
	}
	return nil, Absent
}

// Translate returns the device's address for a host pointer if it has one, and else the pointer.
func (t Tables) Translate(pointer, device sym.Value) sym.Value {
	o, offset := t.s.Resolve(pointer)
	if o == nil || o.IsCopy() || o.Constant != nil {
		return pointer
	}
	simple := t.s.Facts.Simplify(pointer)
	if base := simple.Base(); base.Kind == sym.Choice && base != o.Atom {
		within := simple.Sub(base.Value)
		return sym.Choose(base.If, t.Translate(within.Add(base.X), device), t.Translate(within.Add(base.Y), device))
	}
	switch m, p := t.FindPointer(o, device, offset); p {
	case Present, Extending:
		return m.Copy.Address().Add(offset)
	case Unclear:
		t.s.Invalidate(o, t.clock.Loss(event.UnknownOverlap))
	case Absent:
	}
	return pointer
}

// IsPresent says whether a device has what a pointer leads to.
func (t Tables) IsPresent(pointer, device sym.Value) sym.Answer {
	o, offset := t.s.Resolve(pointer)
	if t.IsHost(device) {
		return sym.Yes
	}
	if o == nil || t.Shares(o) {
		return sym.Unknown
	}
	switch m, p := t.Find(o, device, constraint.Bytes(offset, 1)); {
	case p == Present && !m.Presumed:
		return sym.Yes
	case p == Absent && t.s.IsKnown(o):
		return sym.No
	}
	return sym.Unknown
}

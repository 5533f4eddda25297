package device

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Attach makes the device's copy of the pointer through which a section is reached lead to the
// device's copy of the section.
func (t Tables) Attach(sec *Section, device sym.Value) {
	s := t.s
	mayAttach := func(o *memory.Object, why event.LossReason) {
		t.Update(o, func(u *Usage) { u.MaybeAttached = t.clock.LossAt(why, sec.Site.Span()) })
	}
	if m, p := t.Find(sec.Object, device, sec.Interval); sec.Site.Captured && p == Present {
		mayAttach(m.Copy, event.UnknownAttachment)
	}
	if sec.Holder == nil {
		return
	}
	holder, offset := s.Resolve(sec.Holder)
	if holder == nil || holder.IsCopy() {
		return
	}
	slot := constraint.Bytes(offset, memory.PointerSize)
	m, p := t.Find(holder, device, slot)
	if p != Present {
		if sec.HolderMember || p == Unclear {
			mayAttach(holder, event.UnknownAttachment)
		}
		return
	}
	pointer := s.ReadPointer(holder, offset)
	if target, found := t.Find(sec.Object, device, sec.Interval); found == Present {
		if o, at := s.Resolve(pointer); o == sec.Object {
			if s.IsInEach(holder, offset) {
				s.Summarise(m.Copy, offset)
			}
			s.Write(m.Copy, memory.Cell{Interval: slot, Value: target.Copy.Address().Add(at), Pointer: true})
		}
	}
	t.Change(m, func(m *Mapping) { m.Stale = t.wipe(m.Stale, s.Hull(slot, sym.Passing), nil) })
	if offset.Is(sym.Passing) && !s.IsInEach(m.Copy, offset) && s.IsKnown(sec.Object) {
		// The passes that were followed are not all that attach a pointer here.
		mayAttach(m.Copy, event.LaterRow)
	}
}

// IsAttached reports whether a cell holds the address of a device's copy.
func (t Tables) IsAttached(c memory.Cell) bool {
	base := c.Value.Base()
	return base != nil && t.Heap.At(base).IsCopy()
}

// MayBeAttached reports whether the pointers that a kernel loads from o may have been translated out of sight.
func (t Tables) MayBeAttached(o *memory.Object) bool {
	c := t.s.Content(o)
	switch u := UsageOf(c); {
	case c == nil || t.Unified:
		return false
	case u.MaybeAttached != nil:
		return true
	case o.IsCopy():
		return !t.s.IsKnown(o.Original) || o.Original.Seeded
	default:
		return !u.DeclaredOnDevice && o.Kind != memory.DeviceOnly
	}
}

package device

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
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

// Attachment says how often the pointer at an offset has been attached, and not yet detached.
type Attachment struct{ Offset, Count int64 }

// holderOf returns the entry that has the pointer through which a section is reached, and its offset.
func (t Tables) holderOf(sec *Section, device sym.Value) (holder *memory.Object, m *Mapping, offset sym.Value) {
	if sec.Holder == nil {
		return nil, nil, nil
	}
	if holder, offset = t.s.Resolve(sec.Holder); holder == nil || holder.IsCopy() {
		return nil, nil, nil
	}
	m, p := t.Find(holder, device, constraint.Bytes(offset, memory.PointerSize))
	switch {
	case p == Absent:
		return holder, nil, offset
	case p != Present:
		return nil, nil, nil
	}
	return holder, m, offset
}

func (m *Mapping) attachments(offset sym.Value) int64 {
	if i := slices.IndexFunc(m.Attachments, func(a Attachment) bool { return offset.IsConst() && a.Offset == offset.Const }); i >= 0 {
		return m.Attachments[i].Count
	}
	return 0
}

func (t Tables) setAttachments(m *Mapping, offset sym.Value, count int64) {
	t.Change(m, func(m *Mapping) {
		if m.Attachments = plist.Filter(m.Attachments, func(a Attachment) bool { return a.Offset != offset.Const }); count > 0 {
			m.Attachments = plist.With(m.Attachments, Attachment{offset.Const, count})
		}
	})
}

// AttachAndCount is Attach for a model that counts attachments, as OpenACC does. The count starts only at a
// pointer that is known not to be attached. Any other stays attached for good.
func (t Tables) AttachAndCount(sec *Section, device sym.Value) {
	holder, m, offset := t.holderOf(sec, device)
	switch {
	case sec.Table != nil:
		t.attachRows(sec, device)
		return
	case holder != nil && m == nil && t.s.IsKnown(holder) && !holder.Seeded:
		return
	case m == nil || !offset.IsConst() || m.MayPreexist || m.Seeded:
		t.Attach(sec, device)
		return
	}
	before, count := t.s.ReadPointer(m.Copy, offset), m.attachments(offset)
	t.Attach(sec, device)
	switch _, m, _ = t.holderOf(sec, device); {
	case t.s.ReadPointer(m.Copy, offset) == before:
		if count > 0 {
			t.setAttachments(m, offset, count+1)
		}
	case count > 0 || before == t.s.ReadPointer(holder, offset):
		t.setAttachments(m, offset, 1)
	}
}

func (t Tables) attachRows(rows *Section, device sym.Value) {
	table, hasTable := t.Find(rows.Table.Object, device, rows.Table.Interval)
	block, hasBlock := t.Find(rows.Object, device, rows.Interval)
	if hasTable != Present || hasBlock != Present {
		return
	}
	for _, c := range t.s.Content(table.Copy).Cells {
		if c.HoldsKnownPointer() && c.Value.Base() == rows.Object.Atom {
			c.Value = block.Copy.Address().Add(c.Value.Sub(rows.Object.Address()))
			t.s.Write(table.Copy, c)
		}
	}
}

// Detach undoes one AttachAndCount, or all if the section deletes. The last gives the device the host's pointer.
func (t Tables) Detach(sec *Section, device sym.Value) {
	holder, m, offset := t.holderOf(sec, device)
	if m == nil || m.attachments(offset) == 0 {
		return
	}
	left := m.attachments(offset) - 1
	if sec.Delete || left == 0 {
		left = 0
		t.s.Write(m.Copy, memory.Cell{Interval: constraint.Bytes(offset, memory.PointerSize), Value: t.s.ReadPointer(holder, offset), Pointer: true})
	}
	t.setAttachments(m, offset, left)
}

// attachedIn returns the pointers in some bytes of an entry that AttachAndCount is known to have attached.
func (t Tables) attachedIn(m *Mapping, at constraint.Interval) (cells []memory.Cell) {
	for _, a := range m.Attachments {
		slot := constraint.Bytes(t.clock.Int(a.Offset), memory.PointerSize)
		if c := (memory.Cell{Interval: slot, Value: t.s.ReadPointer(m.Copy, slot.Lo), Pointer: true}); t.s.Covers(at, slot) && t.IsAttached(c) {
			cells = append(cells, c)
		}
	}
	return cells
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

package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Map makes each section present, takes a reference on it, and copies it there as it asks.
func (t *Transfer) Map(s *machine.State) {
	tables := s.Devices()
	created, counted := map[device.EntryID]bool{}, map[device.EntryID]bool{}
	t.checkDeviceAddresses(s)
	t.each(s, true, func(sec *device.Section) {
		if t.keepAlive(sec, true); t.Operation != nil && !t.Eager && (sec.To || sec.From) && !sec.MustExist && !sec.IsEmpty() {
			t.Operation.CopiesIfAbsent = append(t.Operation.CopiesIfAbsent, sec.Object)
		}
		if !sec.IsEmpty() {
			tables.StopPresuming(sec.Object)
		}
		m := t.entryFor(s, sec, created)
		if m == nil {
			return
		}
		if !counted[m.ID()] {
			counted[m.ID()], m = true, tables.Retain(m, sec, !t.Structured)
			if !t.Structured && !m.Permanent {
				t.references.noteTaken(sec.Object)
			}
		}
		switch {
		case sec.To && !sec.IsEmpty() && (created[m.ID()] || sec.Always):
			t.upload(s, sec, m, created[m.ID()])
		case created[m.ID()] && sec.Zero:
			tables.Clear(sec, m)
		case created[m.ID()]:
			tables.Record(sec.Object, event.MappedWithoutCopy, sec.Site, m.ShownCount())
		default:
			t.noteNoCopy(sec, m)
			if !sec.IsEmpty() {
				tables.Record(sec.Object, event.MappedAgain, sec.Site, m.ShownCount())
			}
			if sec.To {
				tables.BlameForDevice(sec, m)
			}
		}
	})
	for i := range t.Sections {
		if sec := &t.Sections[i]; !t.Platform.Unified && s.Content(sec.Object) != nil {
			if sec.MapsPointees != nil {
				s.EscapeFrom(sec.Object, sec.Interval, sec.MapsPointees)
			}
			t.attach(s, sec)
		}
	}
	for i := range t.Pointers {
		t.Journal.Effect(t.Pointers[i].Site, event.Translates)
		t.attach(s, &t.Pointers[i])
	}
}

func (t *Transfer) attach(s *machine.State, sec *device.Section) {
	if t.CountsAttachments {
		s.Devices().AttachAndCount(sec, t.Device)
	} else {
		s.Devices().Attach(sec, t.Device)
	}
}

// checkDeviceAddresses logs the sections whose copy would take a device's storage for the host's.
func (t *Transfer) checkDeviceAddresses(s *machine.State) {
	for _, sec := range t.Sections {
		if sec.Object.Space != nil && (sec.To || sec.From) && !sec.IsEmpty() && !sec.Lo.Is(sym.Sibling) && s.Content(sec.Object) != nil {
			t.Accesses.NoteWrongSpace(s, sec.Object, event.WrongSpace{Misuse: event.MappedAsHost}, sec.Site.Span(), sec.Site.Variable())
		}
	}
}

// entryFor finds or makes a section's entry. It returns nil if there is none to be had.
func (t *Transfer) entryFor(s *machine.State, sec *device.Section, created map[device.EntryID]bool) *device.Mapping {
	switch m, p := t.lookUp(s, sec); {
	case p == device.Present:
		return m
	case p == device.Extending && sec.Implicit && sec.MustExist && t.lacksMember(s, sec):
		t.noteAbsence(s, sec.Site, sec.Object)
		t.giveUp(s, sec)
	case p == device.Extending && sec.Implicit:
		sec.Interval = s.Clip(sec.Interval, m.Interval)
		return m
	case p == device.Extending && (!created[m.ID()] || straddles(s, sec, m)):
		t.noteOverlap(s, sec, m)
		t.giveUp(s, sec)
	case p == device.Extending:
		s.Invalidate(sec.Object, t.LossAt(event.UnknownOverlap, sec.Site.Span()))
	case sec.IfPresent && s.IsKnown(sec.Object):
		t.Journal.Effect(sec.Site, event.FindsNothing)
		return nil
	case sec.MustExist && s.IsKnown(sec.Object) && s.Plausibility(sec.Object) != sym.Yes:
		// No run may come here, so the other paths keep what they know.
		t.noteAbsence(s, sec.Site, sec.Object)
		sec.To, sec.From = true, true
	case sec.MustExist:
		t.noteAbsence(s, sec.Site, sec.Object)
		t.giveUp(s, sec)
	case sec.Member:
		t.checkSiblings(s, sec, created)
	}
	if sec.IsEmpty() {
		t.NoteNothingFound(s, sec.Site, sec.Object)
		return nil
	}
	m := t.create(s, sec)
	created[m.ID()] = true
	return m
}

// lacksMember reports whether a section is a struct variable of which a member is absent.
func (t *Transfer) lacksMember(s *machine.State, sec *device.Section) bool {
	whole := sec.Object.Type
	return whole != nil && whole.Record != nil && !sec.Member && slices.ContainsFunc(whole.Record.Fields, func(f ir.Field) bool {
		_, p := s.Devices().Find(sec.Object, t.Device, constraint.Bytes(t.Int(f.Offset), 1))
		return p == device.Absent
	})
}

// straddles reports whether a section overlaps one of its own construct in a way that no compiler
// merges: by another name, and with neither inside the other.
func straddles(s *machine.State, sec *device.Section, m *device.Mapping) bool {
	return !sec.Member && !m.Member && m.Site.IsExplicit() && m.Site.Variable() != sec.Site.Variable() &&
		(s.Facts.Below(m.Lo, sec.Lo) || s.Facts.Below(sec.Hi, m.Hi))
}

// checkSiblings logs a member that joins a struct of which an earlier construct mapped others.
func (t *Transfer) checkSiblings(s *machine.State, sec *device.Section, created map[device.EntryID]bool) {
	for _, m := range s.Devices().Usage(sec.Object).Mappings {
		if m.Member && !m.MayPreexist && m.Base == sec.Base && m.Device == t.Device && !created[m.ID()] && !sec.IsEmpty() {
			t.noteOverlap(s, sec, m)
		}
	}
}

func (t *Transfer) create(s *machine.State, sec *device.Section) *device.Mapping {
	o := sec.Object
	known := s.IsKnown(o)
	if t.Eager {
		s.Pending().ForgetDeviceUses(o, sec.Interval)
	} else if known || o.HasUnknownOrigin() && !t.Flow.KeepsMappings() {
		t.Work.noteCreation(s, pending.Creation{Object: o, Interval: sec.Interval, Device: t.Device, Site: sec.Site, CopiesBack: sec.From && t.Structured && !sec.Gaps})
	}
	m := s.Devices().Create(sec, t.Device)
	t.Ledger.NoteCreation(t.pair(sec, m), t.describeMapping(s, sec), s.Branch)
	if known {
		t.Journal.Effect(sec.Site, event.Allocates)
	} else {
		t.Journal.Effect(sec.Site, event.Undetermined)
	}
	isLink := o.Global != nil && o.Global.Linkage == ir.DeclareLink
	if isLink && s.Facts.Decide(sym.Truth(sec.Lo)) != sym.No && t.Journal.IsNew(journal.Key{Kind: journal.LinkOffset, At: sec.Site.Span()}) {
		found := event.LinkOffset{Fault: t.Fault(s, o, sec.Site.Span(), "", sec.Lo.IsConst()), Site: sec.Site}
		t.Journal.Log.LinkOffsets = append(t.Journal.Log.LinkOffsets, found)
	}
	return m
}

package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/internal/event"
	"omplint/internal/model"
)

// Unmap gives back a reference on each section, copies it to the host as it asks, and removes the
// entries whose count has reached 0.
func (t *Transfer) Unmap(s *machine.State) {
	tables, released := s.Devices(), map[device.EntryID]bool{}
	var emptied []*device.Section
	for _, sec := range slices.Concat(t.Sections, t.Pointers) {
		if t.CountsAttachments {
			tables.Detach(&sec, t.Device)
		}
	}
	t.each(s, t.Structured, func(sec *device.Section) {
		if !t.Structured {
			tables.StopPresuming(sec.Object)
		}
		m, p := t.lookUp(s, sec)
		if p == device.Absent {
			t.unmapAbsent(s, sec)
			return
		}
		if sec.IfPresent && m.Held == 0 && !m.Permanent {
			return // it has come since the region began
		}
		t.keepAlive(sec, t.Structured)
		if m.Uncounted && !t.Structured && !sec.Delete && len(m.References) <= 1 {
			// This may or may not be the last reference.
			tables.Remove(m)
			s.Invalidate(sec.Object, t.LossAt(event.UnknownOverlap, sec.Site.Span()))
			return
		}
		if !released[m.ID()] || sec.Delete {
			released[m.ID()], m = true, t.release(s, sec, m)
		}
		last := m.Count() == 0 && !m.Permanent
		switch {
		case p == device.Extending && sec.From && !sec.Implicit:
			t.noteOverlap(s, sec, m)
			t.giveUp(s, sec)
			return
		case sec.From && !sec.IsEmpty() && (last || sec.Always):
			t.download(s, sec, m, last)
		case last:
			tables.Record(sec.Object, event.UnmappedWithoutCopy, sec.Site, m.ShownCount())
		default:
			if sec.From && !m.Permanent {
				tables.BlameForHost(sec, sec.Interval, event.StillReferenced)
			} else if sec.From && !sec.Implicit {
				tables.BlameForHost(sec, sec.Interval, event.AlwaysPresent)
			}
			t.noteNoCopy(sec, m)
			tables.Record(sec.Object, event.Decremented, sec.Site, m.ShownCount())
		}
		if last {
			emptied = append(emptied, sec)
		} else if t.Structured && m.Site.Directive == sec.Site.Directive {
			t.Ledger.NoteSurvival(t.pair(sec, m), s.Branch)
		}
	})
	for _, sec := range emptied {
		if m, p := tables.Find(sec.Object, t.Device, sec.Interval); p == device.Present || p == device.Extending {
			t.remove(s, sec, m)
		}
	}
}

func (t *Transfer) release(s *machine.State, sec *device.Section, m *device.Mapping) *device.Mapping {
	left := s.Devices().Release(m, sec, !t.Structured)
	for _, given := range m.References[len(left.References):] {
		t.references.released[use{given.Site.Span(), sec.Object}] = sec.Site
	}
	return left
}

func (t *Transfer) remove(s *machine.State, sec *device.Section, m *device.Mapping) {
	cause := event.WrongMapType
	if sec.From {
		cause = event.PartialCopy
	}
	s.Devices().BlameForHost(sec, m.Reach(), cause)
	s.Devices().Remove(m)
	t.Ledger.NoteRemoval(t.pair(sec, m), t.describeMapping(s, sec), s.Branch)
	if !m.MayPreexist {
		t.noteRemoval(sec, m)
		t.Journal.Effect(sec.Site, event.Removes)
	}
}

// noteRemoval tells the operation that is being built that it takes an entry away, unless it made that.
func (t *Transfer) noteRemoval(sec *device.Section, m *device.Mapping) {
	if op := t.Operation; op != nil && !slices.ContainsFunc(op.Created, func(made pending.Creation) bool { return made.Object == sec.Object }) {
		op.Uses = append(op.Uses, pending.Use{
			Object: sec.Object, Device: t.Device, ByteSet: constraint.Dense(m.Interval), Write: true, Unmaps: true,
			Span: sec.Site.Span(), Name: sec.Site.Name, Hazard: model.Certain,
		})
	}
}

func (t *Transfer) unmapAbsent(s *machine.State, sec *device.Section) {
	t.NoteNothingFound(s, sec.Site, sec.Object)
	switch known := s.IsKnown(sec.Object); {
	case !known && sec.From:
		t.addUnknownCopyToLedger(s, sec)
		t.Seeds.Copied(s.Memory(), sec.Object, false)
		s.Devices().DownloadUnknown(sec)
	case known && !t.Structured:
		if sec.From && !sec.IsEmpty() && !sec.Pointer || sec.MustExist {
			t.noteAbsence(s, sec.Site, sec.Object)
		}
		if t.elsewhere(s.Devices().Usage(sec.Object)) != nil {
			t.references.missed[sec.Object] = sec.Site
		}
	}
}

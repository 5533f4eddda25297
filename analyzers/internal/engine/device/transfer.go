package device

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Upload copies a section to the device. first says that the entry is new.
func (t Tables) Upload(sec *Section, m *Mapping, first bool) {
	s, o, reach := t.s, sec.Object, t.s.Hull(sec.Interval, sym.Passing)
	t.Change(m, func(m *Mapping) {
		m.Stale = t.withGaps(t.Without(m.Stale, reach), m.Stale, sec)
		for _, r := range t.Usage(o).Stale {
			// The next kernel misses what the host has missed.
			if !r.Sparse && !sec.Gaps && !sec.IsEmpty() && !sec.Is(sym.Passing) && s.Covers(r.Interval, sec.Interval) {
				r.Interval = sec.Interval
			}
			if m.MayPreexist || r.Seeded || !s.Covers(sec.Interval, r.Interval) {
				continue
			}
			if r.Defect == BehindDevice && !first {
				r.Cause, r.Site = event.Overwritten, sec.Site
			}
			m.Stale = plist.With(m.Stale, r)
		}
	})
	keep := t.IsAttached
	if sec.Verbatim && len(t.attachedIn(m, sec.Interval)) > 0 {
		keep = func(c memory.Cell) bool { return t.IsAttached(c) && !s.Covers(sec.Interval, c.Interval) }
		t.Update(o, func(u *Usage) { u.Unattached = sec.Site.Span() })
	}
	s.CopyValues(m.Copy, sec.Interval, o, t.clock.Zero, keep)
	if sec.Is(sym.Passing) {
		s.HavocNumbers(m.Copy, reach, sym.Derived)
	}
	step := event.CopiedToDevice
	if first {
		step = event.MappedWithCopy
	}
	t.Record(o, step, sec.Site, m.ShownCount())
}

// Clear fills a new entry with zeros.
func (t Tables) Clear(sec *Section, m *Mapping) {
	t.Change(m, func(m *Mapping) { m.Stale = nil })
	t.s.Write(m.Copy, memory.Cell{Interval: sec.Interval, Kind: memory.Zeros})
	t.Record(sec.Object, event.MappedWithoutCopy, sec.Site, m.ShownCount())
}

// Download copies a section to the host. last says that the entry is about to go. It reports
// whether the copy surely happens: with references out of sight, the count need not have reached 0.
func (t Tables) Download(sec *Section, m *Mapping, last bool) (sure bool) {
	o, reach := sec.Object, t.s.Hull(sec.Interval, sym.Passing)
	sure = !last || !m.MayPreexist || sec.Always || sec.Delete
	t.Update(o, func(u *Usage) {
		u.Fetched = true
		u.Stale = t.withGaps(t.wipe(u.Stale, reach, func(r StaleRange) bool { return r.Cause != event.Firstprivate }), u.Stale, sec)
		for _, r := range m.Stale {
			// An earlier function may have left on the device just what the host wants.
			if r, ok := t.broughtBack(sec, r); ok && sure && !m.Seeded {
				u.Stale = t.bounded(plist.With(u.Stale, r))
			}
		}
	})
	step := event.UnmappedWithCopy
	if !last {
		step = event.CopiedToHost
		t.BlameForHost(sec, m.Reach(), event.PartialCopy)
		t.loseHostWrites(sec, m, reach)
	}
	if t.restoreValues(sec, m, reach, sure); sec.Verbatim {
		for _, attached := range t.attachedIn(m, sec.Interval) {
			t.s.Write(o, attached)
		}
	}
	t.Record(o, step, sec.Site, m.ShownCount())
	return sure
}

// withGaps adds to the ranges that are left after a copy the bytes that its section leaves out, if they
// were stale before.
func (t Tables) withGaps(left, before []StaleRange, sec *Section) []StaleRange {
	for _, r := range before {
		if sec.LeftOut != nil && !r.Sparse && !r.Seeded && t.s.Covers(r.Interval, sec.LeftOut.Interval) {
			r.ByteSet, r.Cause, r.Site = *sec.LeftOut, event.PartialCopy, sec.Site
			left = t.bounded(slices.Concat([]StaleRange{r}, left))
		}
	}
	return left
}

// broughtBack returns what a device's stale range becomes when a section is copied to the host.
func (t Tables) broughtBack(sec *Section, r StaleRange) (StaleRange, bool) {
	switch host := t.s.Content(sec.Object); {
	case sec.Gaps || !t.s.Meets(constraint.Dense(sec.Interval), r.ByteSet):
		return r, false
	case r.Defect >= BehindDevice:
		return r, true
	case r.Defect == BehindHost:
		r.Defect = OverwrittenWithOld
	case len(host.Cells) == 0 && !host.ComputedFloats:
		// The host had nothing to lose.
		return r, false
	default:
		r.Defect = OverwrittenWithNothing
	}
	r.Interval, r.Site = t.s.Clip(r.Interval, sec.Interval), sec.Site
	return r, true
}

// loseHostWrites notes that a download has overwritten the host's newer values, so that neither side has them.
func (t Tables) loseHostWrites(sec *Section, m *Mapping, reach constraint.Interval) {
	t.Change(m, func(changed *Mapping) {
		changed.Stale = t.wipe(m.Stale, reach, func(r StaleRange) bool { return r.Defect == BehindHost })
		for _, r := range m.Stale {
			if r.Defect == BehindHost && !m.Seeded && !sec.Gaps && (t.s.Covers(sec.Interval, r.Interval) || r.Lo == sec.Lo && !r.Sparse) {
				r.Defect, r.Site = OverwrittenWithOld, sec.Site
				changed.Stale = plist.With(changed.Stale, r)
			}
		}
	})
}

// restoreValues gives the host the device's numbers. Its pointers stay: a pointer that is
// attached is not copied back as a rule, and one that is not is the same on both sides.
func (t Tables) restoreValues(sec *Section, m *Mapping, reach constraint.Interval, sure bool) {
	s, onDevice := t.s, t.s.Content(m.Copy)
	if onDevice.ComputedFloats {
		s.ComputeFloats(sec.Object)
	}
	isNumber := func(c memory.Cell) bool { return !c.Pointer }
	cells := onDevice.Cells
	if len(cells) > 0 && cells[0].Kind == memory.Copied && !slices.ContainsFunc(cells[1:], isNumber) && len(m.Stale) == 0 && m.Count() == 0 {
		// The device still has just what it was sent.
		return
	}
	size, isScalar := int64(0), sure && !sec.Gaps && sec.Hi != nil && !sec.Is(sym.Passing)
	if isScalar {
		size, isScalar = sec.Hi.Beyond(sec.Lo)
	}
	if !isScalar || size > memory.PointerSize {
		s.HavocNumbers(sec.Object, reach, 0)
	} else if v := s.Read(m.Copy, sec.Lo, size, false); !sec.Pointer && v.Base() == nil && len(s.Pointees(sec.Object, sec.Interval)) == 0 {
		s.Write(sec.Object, memory.Cell{Interval: sec.Interval, Value: v})
	}
}

// DownloadUnknown is a copy from an entry that may have been made out of sight.
func (t Tables) DownloadUnknown(sec *Section) {
	reach := t.s.Hull(sec.Interval, sym.Passing)
	t.Update(sec.Object, func(u *Usage) { u.Stale = t.Without(u.Stale, reach) })
	t.s.HavocNumbers(sec.Object, reach, 0)
}

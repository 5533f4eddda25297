package engine

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

func (c *construct) unmapAll(s *state) {
	released := map[entryKey]bool{}
	var emptied []*section
	for i := range c.sections {
		sec := &c.sections[i]
		if !c.isMappable(s, sec) {
			continue
		}
		m, p := c.lookUp(s, sec)
		if p == absent {
			c.unmapAbsent(s, sec)
			continue
		}
		c.keepAlive(sec)
		if !released[m.key()] || sec.remove {
			released[m.key()], m = true, c.dropReference(s, sec, m)
		}
		last := m.count() == 0 && !m.permanent
		switch {
		case p == extending && sec.from && !sec.implicit:
			c.noteOverlap(s, sec, m)
			c.obscure(s, sec.object)
			continue
		case sec.from && !sec.isEmpty() && (last || sec.always):
			c.download(s, sec, m, last)
		case last:
			c.record(s, sec.object, event.UnmappedWithoutCopy, sec.site, m.shownCount())
		default:
			if sec.from && !m.permanent {
				c.blame(s, sec, sec.interval, event.StillReferenced)
			} else if sec.from && !sec.implicit {
				c.blame(s, sec, sec.interval, event.AlwaysPresent)
			}
			c.journal.effect(sec.site, event.OnlyCounts)
			c.record(s, sec.object, event.Decremented, sec.site, m.shownCount())
		}
		if last {
			emptied = append(emptied, sec)
		}
	}
	for _, sec := range emptied {
		if m, p := c.find(s, sec.object, c.device, sec.interval); p == present || p == extending {
			c.remove(s, sec, m)
		}
	}
}

func (c *construct) remove(s *state, sec *section, m *mapping) {
	cause := event.WrongMapType
	if sec.from {
		cause = event.PartialCopy
	}
	c.blame(s, sec, m.interval, cause)
	c.replace(s, sec.object, m, nil)
	if !m.unsure {
		c.journal.effect(sec.site, event.Removes)
	}
}

// blame names a section as the reason why the host is behind.
func (c *construct) blame(s *state, sec *section, at interval, cause event.Cause) {
	c.restain(s, sec.object, at, func(st *stain) {
		if cause == event.PartialCopy && !sec.gaps && s.covers(sec.interval, st.interval) {
			// It was copied, and had been lost before.
			return
		}
		if st.defect == behindDevice && st.cause != event.Firstprivate && (st.cause != event.PartialCopy || sec.from) {
			st.cause, st.site = cause, sec.site
		}
	})
}

func (c *construct) unmapAbsent(s *state, sec *section) {
	c.journal.effect(sec.site, c.outcomeOfAbsence(s, sec))
	known := c.isKnown(s, sec.object)
	switch {
	case !known && sec.from:
		c.downloadUnseen(s, sec)
	case known && c.directive.Has(ir.TargetExitData):
		if sec.from && !sec.isEmpty() && !sec.pointer || sec.mustExist {
			c.noteAbsence(s, sec, c.device)
		}
		if slices.ContainsFunc(c.content(s, sec.object).mappings, func(m *mapping) bool { return m.device != c.device }) {
			c.entry.references.missed[sec.object] = sec.site
		}
	}
}

func (c *construct) dropReference(s *state, sec *section, m *mapping) *mapping {
	if m.permanent {
		return m
	}
	left := *m
	switch {
	case sec.remove:
		left.holds, left.scoped = nil, 0
	case len(m.holds) > 0 && (c.directive.Has(ir.TargetExitData) || m.scoped == 0):
		left.holds = m.holds[:len(m.holds)-1]
	default:
		left.scoped = max(0, m.scoped-1)
	}
	for _, given := range m.holds[len(left.holds):] {
		c.entry.references.released[reference{given.site.Span(), sec.object}] = sec.site
	}
	c.replace(s, sec.object, m, &left)
	return &left
}

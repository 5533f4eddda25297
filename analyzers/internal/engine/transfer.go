package engine

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// upload copies a section to the device. first says that the entry is new.
func (c *construct) upload(s *state, sec *section, m *mapping, first bool) {
	o, reach := sec.object, s.hull(sec.interval, sym.Passing)
	held := c.content(s, o)
	fresh := *m
	fresh.stains = s.wipe(m.stains, reach, nil)
	for _, st := range held.stains {
		// The next kernel misses what the host has missed.
		if !st.sparse && !sec.gaps && !sec.isEmpty() && !sec.is(sym.Passing) && s.covers(st.interval, sec.interval) {
			st.interval = sec.interval
		}
		if m.unsure || !s.covers(sec.interval, st.interval) {
			continue
		}
		if st.defect == behindDevice && !first {
			st.cause, st.site = event.Overwritten, sec.site
		}
		fresh.stains = with(fresh.stains, st)
	}
	c.replace(s, o, m, &fresh)
	c.copyCells(s, m.twin, sec.interval, o, c.Zero, c.isAttached)
	if sec.is(sym.Passing) {
		c.forget(s, m.twin, reach, false, sym.Derived)
	}
	step := event.CopiedToDevice
	if first {
		step = event.MappedWithCopy
	}
	c.record(s, o, step, sec.site, m.shownCount())
	if !first || !m.unsure {
		c.journal.effect(sec.site, event.CopiesToDevice)
	}
	c.transferUses(sec, true)
}

func (x *machine) isAttached(c cell) bool {
	base := c.value.Base()
	return base != nil && x.objectAt(base).host != nil
}

// download copies a section to the host. last says that the entry is about to go.
func (c *construct) download(s *state, sec *section, m *mapping, last bool) {
	o, reach := sec.object, s.hull(sec.interval, sym.Passing)
	// With references out of sight, the count need not have reached zero.
	sure := !last || !m.unsure || sec.always || sec.remove
	c.update(s, o, func(held *content) {
		held.fetched = true
		held.stains = s.wipe(held.stains, reach, func(st stain) bool { return st.cause != event.Firstprivate })
		for _, st := range m.stains {
			if st, ok := c.broughtBack(s, sec, st, held); ok && sure {
				held.stains = newest(with(held.stains, st), maxStains)
			}
		}
	})
	if !last {
		c.blame(s, sec, m.interval, event.PartialCopy)
		fresh := *m
		fresh.stains = s.wipe(m.stains, reach, func(st stain) bool { return st.defect == behindHost })
		for _, st := range m.stains {
			if st.defect == behindHost && sure && !sec.gaps && s.covers(sec.interval, st.interval) {
				// Now neither side has what the host wrote.
				st.defect, st.site = overwrittenWithOld, sec.site
				fresh.stains = with(fresh.stains, st)
			}
		}
		c.replace(s, o, m, &fresh)
	}
	c.restoreValues(s, sec, m, reach, sure)
	step := event.CopiedToHost
	if last {
		step = event.UnmappedWithCopy
	}
	c.record(s, o, step, sec.site, m.shownCount())
	if sure {
		c.journal.effect(sec.site, event.CopiesToHost)
	}
	c.transferUses(sec, false)
}

// broughtBack returns the stain that a device's stain leaves on the host when it is copied there.
func (c *construct) broughtBack(s *state, sec *section, st stain, host *content) (stain, bool) {
	switch {
	case sec.gaps || !s.meets(patch{interval: sec.interval}, st.patch):
		return st, false
	case st.defect >= behindDevice:
		return st, true
	case st.defect == behindHost:
		st.defect = overwrittenWithOld
	case len(host.cells) == 0 && !host.computedFloats:
		// The host had nothing to lose.
		return st, false
	default:
		st.defect = overwrittenWithNothing
	}
	st.interval, st.site = s.clip(st.interval, sec.interval), sec.site
	return st, true
}

// restoreValues gives the host the device's numbers. Its pointers stay: a pointer that is
// attached is not copied back, and one that is not is the same on both sides.
func (c *construct) restoreValues(s *state, sec *section, m *mapping, reach interval, sure bool) {
	twin := c.content(s, m.twin)
	if twin.computedFloats {
		c.computeFloats(s, sec.object)
	}
	if n := len(twin.cells); n > 0 && twin.cells[0].kind == copyCell && !c.isWritten(twin.cells[1:]) && len(m.stains) == 0 && m.count() == 0 {
		return
	}
	if !sure || sec.gaps || sec.hi == nil || !sec.hi.Sub(sec.lo).IsConst() || sec.hi.Sub(sec.lo).Const > pointerSize || sec.is(sym.Passing) {
		c.forget(s, sec.object, reach, false, 0)
		return
	}
	if !sec.pointer {
		size := sec.hi.Sub(sec.lo).Const
		c.write(s, sec.object, cell{interval: sec.interval, value: c.read(s, m.twin, sec.lo, size, false)})
	}
}

func (x *machine) isWritten(cells []cell) bool {
	for _, c := range cells {
		if !c.pointer {
			return true
		}
	}
	return false
}

// downloadUnseen is a copy from an entry that may have been made out of sight.
func (c *construct) downloadUnseen(s *state, sec *section) {
	reach := s.hull(sec.interval, sym.Passing)
	c.update(s, sec.object, func(held *content) { held.stains = s.wipe(held.stains, reach, nil) })
	c.forget(s, sec.object, reach, false, 0)
}

// transferUses tells the operation that is being built what a copy touches.
func (c *construct) transferUses(sec *section, toDevice bool) {
	if c.deferred == nil || sec.hi == nil {
		return
	}
	structured := c.directive.Body != nil
	u := use{
		object: sec.object, patch: patch{interval: sec.interval, sparse: sec.gaps}, write: !toDevice, structured: structured,
		span: sec.site.Span(), name: sec.site.Name, hazard: model.Certain,
	}
	c.deferred.add(u)
	if !structured {
		u.device, u.write = c.device, toDevice
		c.deferred.add(u)
	}
}

// keepAlive tells the operation that is being built that it needs the section's storage.
func (c *construct) keepAlive(sec *section) {
	if op := c.deferred; op != nil && !sec.isEmpty() && (sec.to || sec.from || !c.directive.Has(ir.TargetExitData)) {
		op.uses = append(op.uses, use{object: sec.object, existence: true, span: sec.site.Span(), name: sec.site.Name, hazard: model.Certain})
	}
}

package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// construct is the maps of one directive on one device. Its items act together: an entry is
// counted once however many of them name it.
type construct struct {
	*machine
	directive *ir.Directive
	device    value
	sections  []section
}

// entryKey identifies an entry across changes to it.
type entryKey struct {
	twin *object
	lo   value
}

func (m *mapping) key() entryKey { return entryKey{m.twin, m.lo} }

// lookUp finds a section's entry, giving the object up if the table does not tell.
func (c *construct) lookUp(s *state, sec *section) (*mapping, presence) {
	m, p := c.find(s, sec.object, c.device, sec.interval)
	if p == unclear {
		c.obscure(s, sec.object)
		if m, p = c.find(s, sec.object, c.device, sec.interval); p == unclear {
			return nil, absent
		}
	}
	return m, p
}

// isMappable reports whether the table has anything to do for a section.
func (c *construct) isMappable(s *state, sec *section) bool {
	if c.unified {
		c.keepAlive(sec)
		c.journal.effect(sec.site, event.Undetermined)
		return false
	}
	return sec.object.host == nil && c.content(s, sec.object) != nil
}

func (c *construct) mapAll(s *state) {
	created, counted := map[entryKey]bool{}, map[entryKey]bool{}
	for i := range c.sections {
		sec := &c.sections[i]
		if !c.isMappable(s, sec) {
			continue
		}
		if sec.object.device != nil && (sec.to || sec.from) && !sec.isEmpty() {
			// The copy takes a block from omp_target_alloc for host storage.
			c.noteWrongSpace(s, sec.object, sec.site.Span(), sec.name(), "")
		}
		c.keepAlive(sec)
		m := c.entryFor(s, sec, created)
		if m == nil {
			continue
		}
		if !counted[m.key()] {
			counted[m.key()], m = true, c.takeReference(s, sec, m)
		}
		switch {
		case sec.to && !sec.isEmpty() && (created[m.key()] || sec.always):
			c.upload(s, sec, m, created[m.key()])
		case created[m.key()]:
			c.record(s, sec.object, event.MappedWithoutCopy, sec.site, m.shownCount())
		default:
			c.countOnly(s, sec, m)
		}
	}
	for i := range c.sections {
		c.attach(s, &c.sections[i])
	}
}

// entryFor finds or makes a section's entry. It returns nil if there is none to be had.
func (c *construct) entryFor(s *state, sec *section, created map[entryKey]bool) *mapping {
	m, p := c.lookUp(s, sec)
	switch {
	case p == present:
		return m
	case p == extending && sec.implicit:
		sec.interval = s.clip(sec.interval, m.interval)
		return m
	case p == extending && (!created[m.key()] || sec.straddles(s, m)):
		c.noteOverlap(s, sec, m)
		fallthrough
	case p == extending:
		c.obscure(s, sec.object)
	case sec.mustExist:
		c.noteAbsence(s, sec, c.device)
		c.obscure(s, sec.object)
	case sec.member:
		c.checkSiblings(s, sec, created)
	}
	if sec.isEmpty() {
		c.journal.effect(sec.site, c.outcomeOfAbsence(s, sec))
		return nil
	}
	m = c.create(s, sec)
	created[m.key()] = true
	return m
}

// straddles reports whether a section overlaps an item of its own construct in a way that no
// compiler merges: by another name, and with neither inside the other.
func (sec *section) straddles(s *state, m *mapping) bool {
	return !sec.member && !m.partial && m.site.Item != nil && ir.Spell(m.site.Item.Base) != sec.name() &&
		(s.facts.Below(m.lo, sec.lo) || s.facts.Below(sec.hi, m.hi))
}

func (c *construct) outcomeOfAbsence(s *state, sec *section) event.Actions {
	if c.isKnown(s, sec.object) {
		return event.FindsNothing
	}
	return event.Undetermined
}

// checkSiblings logs a member that joins a struct of which an earlier construct mapped others.
func (c *construct) checkSiblings(s *state, sec *section, created map[entryKey]bool) {
	for _, m := range c.content(s, sec.object).mappings {
		if m.partial && !m.unsure && m.base == sec.base && m.device == c.device && !created[m.key()] && !sec.isEmpty() {
			c.noteOverlap(s, sec, m)
		}
	}
}

func (c *construct) create(s *state, sec *section) *mapping {
	o, anchor := sec.object, sec.lo
	if sec.member {
		anchor = nil
	}
	m := &mapping{
		interval: sec.interval, device: c.device, twin: c.twin(o, c.device, anchor), site: sec.site, base: sec.base, element: sec.element,
		unsure: !c.isKnown(s, o), partial: sec.member, pointerOnly: sec.pointer,
	}
	actions := event.Undetermined
	if !m.unsure {
		actions = event.Allocates
		m.stains = []stain{{patch: patch{interval: m.interval}, defect: unwritten, when: c.One, cause: event.WrongMapType, site: sec.site}}
	}
	if !m.unsure || o.isForeign() && !c.flow.KeepsMappings() {
		c.noteCreation(s, sec, c.device)
	}
	if len(c.entriesOf(s, m.twin)) == 0 {
		s.set(m.twin, &content{})
	}
	if !sec.to {
		c.forget(s, m.twin, m.interval, true, 0)
	}
	c.update(s, o, func(held *content) { held.mappings = with(held.mappings, m) })
	c.journal.effect(sec.site, actions)
	if o.isLink() && s.facts.Decide(sym.Truth(sec.lo)) != sym.No && c.journal.isNew(linkOffset, sec.site.Span(), ir.Span{}, "") {
		c.journal.log.LinkOffsets = append(c.journal.log.LinkOffsets, event.LinkOffset{Fault: c.fault(s, o, sec.site.Span(), "", sec.lo.IsConst()), Site: sec.site})
	}
	return m
}

func (c *construct) takeReference(s *state, sec *section, m *mapping) *mapping {
	if m.permanent {
		return m
	}
	counted := *m
	if c.directive.Has(ir.TargetEnterData) {
		counted.holds = with(m.holds, hold{site: sec.site, taken: sec.interval, frame: c.frame.id, path: s.path})
		if !slices.Contains(c.frame.entered, sec.object) {
			c.frame.entered = append(c.frame.entered, sec.object)
		}
	} else {
		counted.scoped++
	}
	c.replace(s, sec.object, m, &counted)
	return &counted
}

// countOnly is a map of what is present, which the programmer may have taken for a copy.
func (c *construct) countOnly(s *state, sec *section, m *mapping) {
	c.journal.effect(sec.site, event.OnlyCounts)
	if !sec.isEmpty() {
		c.record(s, sec.object, event.MappedAgain, sec.site, m.shownCount())
	}
	if !sec.to || len(m.stains) == 0 {
		return
	}
	blamed := *m
	blamed.stains = slices.Clone(m.stains)
	for i, st := range blamed.stains {
		if st.defect <= behindHost && !s.disjoint(st.interval, sec.interval) {
			blamed.stains[i].cause, blamed.stains[i].site = event.AlreadyPresent, sec.site
		}
	}
	c.replace(s, sec.object, m, &blamed)
}

// attach makes the device's copy of a section's pointer lead to the section.
func (c *construct) attach(s *state, sec *section) {
	if c.unified || c.content(s, sec.object) == nil {
		return
	}
	if sec.opaque {
		for _, target := range c.pointees(s, c.content(s, sec.object), sec.interval) {
			c.escape(s, target.address())
		}
	}
	if m, p := c.find(s, sec.object, c.device, sec.interval); sec.carried && p == present {
		c.update(s, m.twin, func(held *content) { held.loose = true })
	}
	if sec.holder == nil {
		return
	}
	holder, offset := c.resolve(s, sec.holder)
	if holder == nil || holder.host != nil {
		return
	}
	m, p := c.find(s, holder, c.device, interval{offset, offset.Plus(pointerSize)})
	if p != present {
		if sec.holderMember || p == unclear {
			c.update(s, holder, func(held *content) { held.loose = true })
		}
		return
	}
	pointer := c.read(s, holder, offset, pointerSize, true)
	if target, found := c.find(s, sec.object, c.device, sec.interval); found == present {
		if o, at := c.resolve(s, pointer); o == sec.object {
			c.write(s, m.twin, cell{interval: interval{offset, offset.Plus(pointerSize)}, value: target.twin.address().Add(at), pointer: true})
		}
	}
	written := *m
	written.stains = s.wipe(m.stains, s.hull(interval{offset, offset.Plus(pointerSize)}, sym.Passing), nil)
	c.replace(s, holder, m, &written)
	if offset.Is(sym.Passing) && c.isKnown(s, sec.object) {
		// The passes that were followed are not all that attach a pointer here.
		c.update(s, m.twin, func(held *content) { held.loose = true })
	}
}

func (c *construct) updateAll(s *state) {
	for i := range c.sections {
		sec := &c.sections[i]
		if !c.isMappable(s, sec) || sec.isEmpty() || !sec.to && !sec.from {
			continue
		}
		m, p := c.lookUp(s, sec)
		if p == present {
			c.entry.usefulUpdates[reference{sec.site.Span(), sec.object}] = true
		}
		switch {
		case p == extending:
			c.noteOverlap(s, sec, m)
			c.obscure(s, sec.object)
		case p == present && sec.to:
			c.upload(s, sec, m, false)
		case p == present:
			c.download(s, sec, m, false)
		case c.isKnown(s, sec.object):
			c.noteAbsence(s, sec, c.device)
			c.journal.effect(sec.site, event.FindsNothing)
		default:
			c.journal.effect(sec.site, event.Undetermined)
			c.transferUses(sec, sec.to)
			if sec.from {
				c.downloadUnseen(s, sec)
			}
		}
	}
}

func (c *construct) noteOverlap(s *state, sec *section, m *mapping) {
	if c.journal.isNew(overlap, sec.site.Span(), m.site.Span(), "") {
		c.journal.log.Overlaps = append(c.journal.log.Overlaps, event.Overlap{
			Fault: c.fault(s, sec.object, sec.site.Span(), sec.name(), true), Site: sec.site, Present: m.site, Member: sec.member || m.partial,
		})
	}
}

func (sec *section) name() string {
	if sec.site.Item == nil {
		return sec.site.Name
	}
	return ir.Spell(sec.site.Item.Base)
}

func (x *machine) noteAbsence(s *state, sec *section, device value) {
	c := x.content(s, sec.object)
	if !x.isKnown(s, sec.object) || c.loose || x.isReachable(sec.object, c) || !x.journal.isNew(absence, sec.site.Span(), ir.Span{}, sec.site.Name) {
		return
	}
	found := event.Absence{Fault: x.fault(s, sec.object, sec.site.Span(), sec.name(), true), Site: sec.site}
	if i := slices.IndexFunc(c.mappings, func(m *mapping) bool { return m.device != device }); i >= 0 {
		found.Elsewhere = c.mappings[i].site
	}
	if sec.site.Directive.Has(ir.TargetUpdate) && !sec.mustExist && found.Elsewhere.Directive == nil {
		x.entry.idleUpdates = append(x.entry.idleUpdates, idleUpdate{found, sec.object})
		return
	}
	x.journal.log.Absences = append(x.journal.log.Absences, found)
}

// idleUpdate is an update that found nothing to copy.
type idleUpdate struct {
	event.Absence
	object *object
}

// reviewIdleUpdates logs those that never find their storage. One that does at another time belongs
// to code that runs both with and without a device copy.
func (x *machine) reviewIdleUpdates() {
	for _, idle := range x.entry.idleUpdates {
		if !x.entry.usefulUpdates[reference{idle.Site.Span(), idle.object}] {
			x.journal.log.Absences = append(x.journal.log.Absences, idle.Absence)
		}
	}
}

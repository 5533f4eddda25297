package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// mapping is an entry of a device's table.
type mapping struct {
	interval
	device value // nil for all devices
	twin   *object
	site   event.Site
	// base is the offset that the section's pointer has, and element the size of its elements.
	base    value
	element int64

	// The reference count is scoped, for the enclosing regions, plus the holds of enter data.
	scoped int
	holds  []hold
	// permanent says that the count is infinite, and associated that the device's storage has
	// another name too.
	permanent, associated bool
	// unsure says that code out of sight may hold references too, to more than the interval.
	unsure bool
	// partial says that it is a member, beside which runtimes map others as they see fit.
	partial bool
	// pointerOnly says that a pointer was mapped by name.
	pointerOnly bool
	// stains marks where the device's copy is not the newest.
	stains []stain
}

func (m *mapping) count() int { return m.scoped + len(m.holds) }

func (m *mapping) shownCount() int {
	if m.unsure || m.permanent {
		return noCount
	}
	return m.count()
}

func (m *mapping) sameEntry(other *mapping) bool {
	return m == other || m.twin == other.twin && m.interval == other.interval && m.count() == other.count()
}

// twinKey gives each section its own device storage. The members of a struct share theirs.
type twinKey struct {
	host           *object
	device, anchor value
}

func (x *machine) twin(host *object, device, anchor value) *object {
	key := twinKey{host, device, anchor}
	t := x.twins[key]
	if t == nil {
		t = x.adopt(x.NewAtom(sym.Symbol, 0), event.Storage{Name: host.Name})
		t.host, t.device, x.twins[key] = host, device, t
	}
	return t
}

func (x *machine) permanentMapping(o *object, size value) *mapping {
	return &mapping{interval: sized(x.Zero, size), base: x.Zero, twin: x.twin(o, nil, nil), permanent: true}
}

// entriesOf returns the mappings whose device storage a twin is.
func (x *machine) entriesOf(s *state, twin *object) []*mapping {
	c := x.content(s, twin.host)
	if c == nil {
		return nil
	}
	return filter(c.mappings, func(m *mapping) bool { return m.twin == twin })
}

// replace changes or, if the replacement is nil, removes an entry.
func (x *machine) replace(s *state, o *object, old, replacement *mapping) {
	x.update(s, o, func(c *content) {
		i := slices.Index(c.mappings, old)
		if c.mappings = slices.Clone(c.mappings); replacement != nil {
			c.mappings[i] = replacement
		} else {
			c.mappings = slices.Delete(c.mappings, i, i+1)
		}
	})
	if replacement == nil && len(x.entriesOf(s, old.twin)) == 0 {
		s.set(old.twin, nil)
	}
}

func (s *state) sameDevice(a, b value) sym.Answer {
	if a == nil || b == nil || a == b {
		return sym.Yes
	}
	if d := s.facts.Simplify(a.Sub(b)); d.IsConst() && d.Const == 0 {
		return sym.Yes
	} else if d.Is(sym.Havoc | sym.Derived) {
		return sym.Unknown
	}
	if s.facts.Below(a, b) || s.facts.Below(b, a) {
		return sym.No
	}
	return s.facts.Decide(sym.Not(sym.Truth(a.Sub(b))))
}

// presence says how storage lies to a device's table.
type presence uint8

const (
	absent presence = iota
	present
	extending // partly present
	unclear
)

// find looks up a section, or a pointer if the interval is empty.
func (x *machine) find(s *state, o *object, device value, at interval) (*mapping, presence) {
	c := x.content(s, o)
	if c == nil {
		return nil, unclear
	}
	var best *mapping
	result := absent
	for _, m := range c.mappings {
		same := s.sameDevice(m.device, device)
		if same == sym.No {
			continue
		}
		switch p := x.compare(s, m, at, c.size); {
		case p == absent:
		case same == sym.Unknown:
			result = unclear
		case p == present:
			return m, present
		case p > result:
			best, result = m, p
		}
	}
	if result == absent && at.lo == at.hi {
		return x.findByBase(s, c, device, at.lo)
	}
	return best, result
}

func (x *machine) compare(s *state, m *mapping, at interval, size value) presence {
	pointer := at.lo == at.hi
	if pointer {
		at.hi = at.lo.Plus(1)
	}
	switch {
	case m.lo == at.lo && (pointer || m.hi == at.hi) || s.covers(m.interval, at):
		return present
	case s.disjoint(m.interval, at):
		return absent
	}
	overlaps := s.overlaps(m.interval, at)
	switch {
	case overlaps && !m.unsure && m.hi != nil && at.hi != nil && (s.facts.Exceeds(at.hi, m.hi, size) || s.facts.Exceeds(m.lo, at.lo, size)):
		return extending
	case overlaps && m.lo == at.lo, m.lo == x.Zero && (m.hi == size || pointer):
		// Lengths that cannot be compared are taken to fit.
		return present
	}
	return unclear
}

// findByBase finds the section that a pointer leads to although it points before it, or just past it.
func (x *machine) findByBase(s *state, c *content, device, offset value) (*mapping, presence) {
	for _, m := range c.mappings {
		if s.sameDevice(m.device, device) == sym.Yes && (s.facts.AtMost(m.base, offset) && s.facts.AtMost(offset, m.lo) || offset == m.hi) {
			return m, present
		}
	}
	return nil, absent
}

// translate returns the device's address for a host pointer if it has one, and else the pointer.
func (x *machine) translate(s *state, pointer, device value) value {
	o, offset := x.resolve(s, pointer)
	if o == nil || o.host != nil || o.constant {
		return pointer
	}
	if base := s.facts.Simplify(pointer).Base(); base.Kind == sym.Choice && base != o.atom {
		return sym.Choose(base.If, x.translateArm(s, base.X, pointer, device), x.translateArm(s, base.Y, pointer, device))
	}
	switch m, p := x.find(s, o, device, interval{offset, offset}); p {
	case present, extending:
		return m.twin.address().Add(offset)
	case unclear:
		x.obscure(s, o)
	case absent:
	}
	return pointer
}

func (x *machine) translateArm(s *state, arm, pointer, device value) value {
	pointer = s.facts.Simplify(pointer)
	return x.translate(s, pointer.Sub(pointer.Base().Value).Add(arm), device)
}

// isPresent is omp_target_is_present.
func (x *machine) isPresent(s *state, pointer, device value) value {
	o, offset := x.resolve(s, pointer)
	if x.isHost(s, device) {
		return x.One
	}
	if o != nil && !x.unified {
		m, p := x.find(s, o, device, sized(offset, x.One))
		if p == present && m != nil || p == absent && x.isKnown(s, o) {
			return x.boolean(p == present)
		}
	}
	return x.NewBool(sym.Havoc | x.varying())
}

func (x *machine) isHost(s *state, device value) bool {
	device = s.facts.Simplify(device)
	return device == x.deviceCount || device == s.facts.Simplify(x.deviceCount) || device.IsConst() && device.Const < 0
}

package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// kernel is a target region that is running on a device.
type kernel struct {
	directive *ir.Directive
	device    value
	// copies lists the scalars that are passed by value for want of a clause.
	copies []scalarCopy
	// known says that the mapping of all that it touched so far was known.
	known bool
}

type scalarCopy struct {
	copy     *object
	variable captured
}

func (k *kernel) copyOf(o *object) *scalarCopy {
	if i := slices.IndexFunc(k.copies, func(c scalarCopy) bool { return c.copy == o }); i >= 0 {
		return &k.copies[i]
	}
	return nil
}

func (c *construct) target(s *state, variables []captured) *state {
	if c.device == nil {
		defer c.scopeBindings()()
		private := c.bind(s, variables)
		if end := c.joinInto(c.hostConstruct(s.fork(), c.directive)); end != nil {
			s = end
		}
		c.discardAll(s, private)
		return s
	}
	c.mapAll(s)
	s = c.launch(s, variables)
	c.unmapAll(s)
	return s
}

func (c *construct) launch(s *state, variables []captured) *state {
	sure := !slices.ContainsFunc(c.sections, func(sec section) bool {
		return !c.unified && !c.isKnown(s, sec.object) && !sec.object.isLaterRow()
	})
	saved := c.scope
	defer func() { saved.serial = c.serial; c.restore(saved) }()
	defer c.scopeBindings()()
	for _, v := range variables {
		if v.value == nil && (v.passing == byValue || v.passing == asClosure) {
			c.use(s, buffer{v.address, v.size, origin{span: v.site.Span(), addr: v.addr, padded: true}}, false)
		}
	}
	k := &kernel{directive: c.directive, device: c.device, known: sure}
	r := &region{start: s.path}
	c.entry.launches++
	c.kernel, c.region, c.team, c.loop, c.exclusive = k, r, nil, nil, false
	private := c.bind(s, variables)
	entry := s.fork()
	if end := c.joinInto(c.hostConstruct(s.fork(), c.directive)); end != nil {
		s = end
	}
	s.path, s.facts, c.region = entry.path, entry.facts, nil
	c.generalise(entry, s, nil, sym.Varying)
	c.spareFlags(s, r)
	c.settle(s, r)
	for _, scalar := range k.copies {
		c.loseWrite(s, scalar, r)
	}
	c.discardAll(s, private)
	if !c.entry.open || !c.journal.hasKernel(c.directive) {
		c.journal.kernel(c.directive, k.known)
	}
	return s
}

// bind gives the region its variables, and returns the storage that it made for them.
func (c *construct) bind(s *state, variables []captured) (private []*object) {
	for _, v := range variables {
		if v.passing == byMapping || v.passing == asDeviceAddress {
			if c.device != nil {
				c.frame.rebound[v.key] = c.mappedAddress(s, &v)
			}
			continue
		}
		o := c.privatise(s, v.key, v.site.Name, v.size)
		private = append(private, o)
		switch {
		case v.passing == asPrivate:
		case v.value == nil:
			if from, offset := c.resolve(s, v.address); from != nil {
				c.copyCells(s, o, sized(c.Zero, v.size), from, offset, nil)
				c.update(s, o, func(held *content) { held.loose = v.passing == asClosure || !c.isKnown(s, from) })
			}
		default:
			c.put(s, o, c.Zero, scalarSize(v.typ), c.argument(s, &v), v.typ.IsPointer())
		}
		if v.passing == byImplicitValue && c.device != nil && v.site.Name != "" {
			c.kernel.copies = append(c.kernel.copies, scalarCopy{o, v})
		}
	}
	return private
}

func (c *construct) mappedAddress(s *state, v *captured) value {
	address := c.throughOwnSection(s, v.address)
	if v.passing == asDeviceAddress {
		// A mapped variable has a device address too.
		c.requireDevicePointer(s, address, v.site.Span(), v.site.Name, "has_device_addr")
	}
	return address
}

// throughOwnSection translates a pointer by the section that the directive maps from it, if any.
func (c *construct) throughOwnSection(s *state, pointer value) value {
	o, offset := c.resolve(s, pointer)
	for i := range c.sections {
		sec := &c.sections[i]
		if sec.object == o && sec.base == offset && pointer.Base() == o.atom {
			if m, p := c.find(s, o, c.device, sec.interval); p == present || p == extending {
				return m.twin.address().Add(offset)
			}
		}
	}
	return c.translate(s, pointer, c.device)
}

// argument returns the value with which a scalar starts in the region.
func (c *construct) argument(s *state, v *captured) value {
	if c.device == nil {
		return v.value
	}
	switch v.passing {
	case byTranslation:
		translated := c.throughOwnSection(s, v.value)
		if o, _ := c.resolve(s, translated); o != nil && o.host == nil && o.memory != model.DeviceMemory {
			c.journal.effect(v.site, c.outcomeOfAbsence(s, &section{object: o}))
		} else if v.site.Name != "this" && !slices.ContainsFunc(c.sections, func(sec section) bool { return sec.holder == v.address }) {
			c.journal.effect(v.site, event.Translates)
		}
		return translated
	case asDevicePointer:
		c.requireDevicePointer(s, v.value, v.site.Span(), v.site.Name, "is_device_ptr")
	default:
	}
	c.journal.effect(v.site, event.PassesByValue)
	return v.value
}

// requireDevicePointer logs a pointer that is known to lead to storage that only the host has.
func (x *machine) requireDevicePointer(s *state, pointer value, at ir.Span, name, consumer string) {
	o, _ := x.resolve(s, pointer)
	if o == nil || o.host != nil || o.constant || o.memory == model.DeviceMemory || !x.isKnown(s, o) || x.isReachable(o, x.content(s, o)) {
		return
	}
	x.noteWrongSpace(s, o, at, name, consumer)
	x.obscure(s, o)
}

// isReachable reports whether a device can use the host's address of o.
func (x *machine) isReachable(o *object, c *content) bool {
	return x.unified || c.pinned || o.memory == model.PinnedMemory || o.memory == model.ManagedMemory
}

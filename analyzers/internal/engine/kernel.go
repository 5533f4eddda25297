package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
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

// spareFlags leaves unwritten a scalar that is mapped "from" and that the kernel sets in one place,
// for some data only.
func (c *construct) spareFlags(s *state, r *region) {
	for _, sec := range c.sections {
		if !sec.from || sec.to || sec.hi != sec.lo.Plus(sec.element) {
			continue
		}
		m, p := c.find(s, sec.object, c.device, sec.interval)
		if p != present || m.count() != 1 {
			continue
		}
		uses := filter(r.log, func(a access) bool { return a.object == m.twin })
		if len(uses) != 1 || !uses[0].write || !uses[0].path.restsOnData(r.start) {
			continue
		}
		spared := *m
		spared.stains = slices.Clone(m.stains)
		for i := range spared.stains {
			spared.stains[i].maybe = true
		}
		c.replace(s, sec.object, m, &spared)
		r.log = filter(r.log, func(a access) bool { return a.object != m.twin })
	}
}

// restsOnData reports whether a path took a branch that neither a counter nor a thread's number decides.
func (b *branch) restsOnData(since *branch) bool {
	isData := func(a *sym.Atom) bool {
		return a.Kind == sym.Symbol && (a.Lo == nil || a.Bool) && a.Flags&(sym.Varying|sym.Murky|sym.Derived) == sym.Varying
	}
	for ; b.length() > since.length(); b = b.parent {
		if b.span.IsValid() && b.cond.Mentions(isData) {
			return true
		}
	}
	return false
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
			c.put(s, o, c.Zero, scalarSize(v.typ), c.argument(s, &v), isPointer(v.typ))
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

// loseWrite marks a scalar that a kernel changed only in its own copy.
func (c *construct) loseWrite(s *state, scalar scalarCopy, r *region) {
	var write *access
	scratch := false
	for i := range r.log {
		if a := &r.log[i]; a.object == scalar.copy && !a.possible {
			if scratch = !a.write; a.write {
				write = a
			}
		}
	}
	v := scalar.variable
	o, offset := c.resolve(s, v.address)
	if write == nil || o == nil || isCounter(write) {
		return
	}
	print := c.footprint(s, write, r.start)
	c.record(s, o, event.Privatized, v.site, noCount)
	c.update(s, o, func(held *content) {
		held.trail = held.trail.then(c.frame, event.DeviceWrote, write.span, v.site.Name, noCount)
		held.stains = with(s.wipe(held.stains, sized(offset, v.size), nil), stain{
			patch: patch{interval: sized(offset, v.size)}, defect: behindDevice, when: print.when, maybe: print.maybe, scratch: scratch,
			write: write.span, kernel: c.directive, cause: event.Firstprivate, site: v.site,
		})
	})
}

// isCounter reports whether a write is the step of its loop.
func isCounter(write *access) bool {
	return write.loop != nil && slices.Contains(write.loop.Counters, flow.VariableAt(write.addr))
}

// globalAddress returns where code finds a global that no construct has rebound, or that one has.
func (x *machine) globalAddress(s *state, o *object) value {
	address := x.rebind(o.address(), false)
	if x.kernel == nil || address != o.address() {
		return address
	}
	if o.global != nil && o.global.Linkage == ir.DeclareLocal {
		return x.deviceLocal(o).address()
	}
	// A device function's globals are there by declare target, written or implied.
	if address = x.translate(s, address, x.kernel.device); address == o.address() && !isConstant(o.typ) && !o.isLink() {
		x.obscure(s, o)
	}
	return address
}

// deviceLocal returns the devices' own instance of a global, of whose values nothing is known.
func (x *machine) deviceLocal(o *object) *object {
	return x.namedObject(objectName{o.global.ID, deviceLocalName}, func(own *object) { own.Name, own.memory = o.Name, model.DeviceMemory })
}

func (o *object) isLink() bool { return o.global != nil && o.global.Linkage == ir.DeclareLink }

// mayBeAttached reports whether the pointers in o may have been translated out of sight.
func (x *machine) mayBeAttached(s *state, o *object) bool {
	c := x.content(s, o)
	switch {
	case c == nil || x.unified:
		return false
	case c.loose:
		return true
	case o.host != nil:
		return !x.isKnown(s, o.host)
	}
	return !c.onDevice && o.memory != model.DeviceMemory
}

// reachFromDevice handles a kernel's access through a host address.
func (x *machine) reachFromDevice(s *state, a *access, c *content) {
	o := a.object
	if x.isReachable(o, c) || o.global != nil && isConstant(o.typ) {
		return
	}
	m, p := x.find(s, o, x.kernel.device, interval{a.offset, a.offset})
	if p == present {
		a.object = m.twin
	} else {
		a.unplaced = true
	}
	if !x.isKnown(s, o) || c.loose || p == unclear {
		// The first row of a table speaks for the others.
		x.kernel.known = x.kernel.known && (p == present && !m.unsure || o.isLaterRow())
		return
	}
	if x.quiet || a.possible || s.path.restsOnLostValue(nil) {
		return
	}
	reason := x.unmappedReason(s, a, p == present)
	if x.journal.isNew(unmappedAccess, a.span, x.kernel.directive.Span, "") {
		x.journal.log.Unmapped = append(x.journal.log.Unmapped, event.UnmappedAccess{
			Fault: x.accessFault(s, o, a, s.path == x.region.start), Kernel: x.kernel.directive, Reason: reason,
		})
	}
}

func (b *branch) restsOnLostValue(since *branch) bool {
	for ; b.length() > since.length(); b = b.parent {
		if b.cond.Is(sym.Murky) && !b.cond.Is(sym.Varying) {
			return true
		}
	}
	return false
}

func (x *machine) unmappedReason(s *state, a *access, isPresent bool) event.UnmappedReason {
	pointer := pointerOf(a.addr)
	if pointer == nil {
		return event.NotPresent
	}
	holder, _ := x.resolve(s, x.probe(func() value { return x.eval(s, pointer.Addr) }))
	var entries []*mapping
	if holder != nil && holder.host != nil {
		entries = x.entriesOf(s, holder)
	}
	switch {
	case isPresent && len(entries) == 1 && entries[0].site.Name == "this[:1]" && entries[0].site.Item == nil:
		return event.ImplicitMember
	case len(entries) == 1 && entries[0].pointerOnly:
		return event.PointerOnly
	case isPresent:
		return event.NotAttached
	}
	return event.NotPresent
}

// pointerOf returns the load of the pointer that an address is computed from, or nil.
func pointerOf(addr ir.Expr) *ir.Load {
	switch e := addr.(type) {
	case *ir.Index:
		return pointerOf(e.Base)
	case *ir.Member:
		return pointerOf(e.Base)
	case *ir.Load:
		return e
	}
	return nil
}

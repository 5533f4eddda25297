package engine

import (
	"maps"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

func (x *machine) directive(s *state, d *ir.Directive) []*state {
	defer x.restore(x.scope)
	offload := flow.IsOffload(d)
	switch {
	case x.expansion != nil:
		x.collect(s, d)
	case x.kernel != nil && offload:
		x.offloadFromDevice(s, d)
	case x.kernel != nil || !offload && !d.Has(ir.Task):
		return x.hostConstruct(s, d)
	case x.region != nil:
		x.region.abandoned = true
	case !offload:
		return x.spawn(s, d)
	default:
		x.noteLateOffload(d.Name, d.NameSpan, "")
		x.noteDataRegion(d)
		var ends []*state
		for _, p := range x.placements(s, d) {
			x.instr, x.block, x.serial = d, nil, 0
			ends = append(ends, x.offload(p.state, d, p.device)...)
		}
		return ends
	}
	return []*state{s}
}

// offloadFromDevice gives up on what a reverse offload, or a target construct in a device
// function, names.
func (x *machine) offloadFromDevice(s *state, d *ir.Directive) {
	x.kernel.known = false
	var named []ir.Expr
	if d.Body != nil {
		named = x.flow.Captures(d)
	}
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			named = with(named, item.Base)
		}
	}
	for _, e := range named {
		x.escape(s, x.probe(func() value { return x.eval(s, e) }))
	}
}

// placement is a path with the device that a directive uses on it, or nil for the host.
type placement struct {
	state  *state
	device value
}

func (x *machine) placements(s *state, d *ir.Directive) (list []placement) {
	for _, clause := range d.Clauses {
		if clause.Kind == ir.If && clause.Applies <= ir.TargetUpdate && s != nil {
			cond := x.noteTest(s, sym.Truth(x.eval(s, clause.Value)))
			var otherwise *state
			if s, otherwise = s.split(cond, clause.Span); otherwise != nil {
				list = append(list, placement{state: otherwise})
			}
		}
	}
	if s == nil {
		return list
	}
	device := s.defaultDevice
	if clause := d.Clause(ir.Device); clause != nil && clause.Value != nil {
		device = x.eval(s, clause.Value)
	}
	return x.placeOn(s, device, list)
}

func (x *machine) placeOn(s *state, device value, list []placement) []placement {
	if s == nil {
		return list
	}
	device = s.facts.Simplify(device)
	if a := device.Atom(); a != nil && a.Kind == sym.Choice && !a.Bool && (x.isHost(s, a.X) || x.isHost(s, a.Y)) {
		then, otherwise := s.split(a.If, ir.Span{})
		return x.placeOn(then, a.X, x.placeOn(otherwise, a.Y, list))
	}
	x.noteOffset(device)
	if x.isHost(s, device) {
		device = nil
	}
	return append(list, placement{s, device})
}

func (x *machine) offload(s *state, d *ir.Directive, device value) []*state {
	c := construct{machine: x, directive: d, device: device}
	if device != nil {
		c.sections = x.sections(s, d)
	} else {
		for _, clause := range d.Clauses {
			for _, item := range clause.Items {
				if clause.Kind >= ir.Map && clause.Kind <= ir.From {
					x.journal.effect(x.site(d, clause, item), event.RunsOnHost)
				}
			}
		}
	}
	if d.Has(ir.TargetData) {
		return c.dataRegion(s)
	}
	var variables []captured
	if d.Has(ir.Target) {
		variables = c.capture(s)
	}
	return x.asTask(s, d, func(s *state) *state {
		switch {
		case d.Has(ir.Target):
			return c.target(s, variables)
		case d.Has(ir.TargetEnterData):
			c.mapAll(s)
		case d.Has(ir.TargetExitData):
			c.unmapAll(s)
		default:
			c.updateAll(s)
		}
		return s
	})
}

func (c *construct) dataRegion(s *state) []*state {
	d := c.directive
	defer c.scopeBindings()()
	states := c.asTask(s, d, func(s *state) *state {
		c.mapAll(s)
		return s
	})
	s = c.joinInto(states)
	var private []*object
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if c.device != nil && (clause.Kind == ir.UseDevicePtr || clause.Kind == ir.UseDeviceAddr) {
				private = append(private, c.useOnDevice(s, c.site(d, clause, item))...)
			}
		}
	}
	outer, group := c.group, &taskGroup{outer: c.group}
	if isTaskGroup(d) {
		c.group = group
	}
	if d.Body != nil {
		// No exception may leave a region.
		states = filter(c.runBody(s, d), func(s *state) bool { return !s.thrown })
	}
	c.group = outer
	for i, s := range states {
		s.complete(func(op *operation) bool { return op.group.within(group) })
		c.discardAll(s, private)
		states[i] = c.joinInto(c.asTask(s, d, func(s *state) *state {
			c.unmapAll(s)
			return s
		}))
	}
	return states
}

// runBody executes a directive's body, after which the directive can still make symbols.
func (x *machine) runBody(s *state, d *ir.Directive) []*state {
	defer x.restore(x.scope)
	x.now = x.momentOf(x.here())
	return x.runGraph(d.Body, s)
}

// scopeBindings lets a construct rebind variables until the returned function is called.
func (x *machine) scopeBindings() (end func()) {
	f, outer := x.frame, x.frame.rebound
	f.rebound = map[binding]value{}
	maps.Copy(f.rebound, outer)
	return func() { f.rebound = outer }
}

// bindingOf returns the key under which an item's variable is rebound, and its present address.
func (x *machine) bindingOf(s *state, addr ir.Expr) (binding, value) {
	current := x.probe(func() value { return x.eval(s, addr) })
	rebound := x.frame.rebound
	x.frame.rebound = nil
	key := binding{address: current}
	switch e := addr.(type) {
	case *ir.Member:
		key.member = true
	case *ir.LocalAddr:
		key.address = x.localObject(e.Local).address()
	case *ir.GlobalAddr:
		key.address = x.globalObject(e.Global).address()
	case *ir.Load:
		key.address = x.probe(func() value { return x.eval(s, e) })
	}
	x.frame.rebound = rebound
	return key, current
}

// privatise gives a variable storage of its own, with no value yet.
func (x *machine) privatise(s *state, key binding, name string, size value) *object {
	o := x.allocate(s, event.Storage{Name: name, Class: event.Variable}, size)
	x.frame.rebound[key] = o.address()
	return o
}

func (x *machine) discardAll(s *state, objects []*object) {
	for _, o := range objects {
		x.discard(s, o)
	}
}

// useOnDevice applies use_device_ptr or use_device_addr, and returns the storage that it made.
func (c *construct) useOnDevice(s *state, site event.Site) []*object {
	item := site.Item
	variable, throughPointer := item.Base, item.Type.IsPointer() && len(item.Dims) == 0 && site.Clause.Kind == ir.UseDevicePtr
	if load, ok := item.Base.(*ir.Load); ok && !load.Type.Reference {
		variable, throughPointer = load.Addr, true
	}
	key, address := c.bindingOf(s, variable)
	pointer := address
	if throughPointer {
		pointer = c.load(s, address, nil, origin{span: item.Span, addr: variable})
	}
	translated := c.translate(s, pointer, c.device)
	o, offset := c.resolve(s, pointer)
	if translated == pointer && o != nil && o.host == nil && o.memory != model.DeviceMemory && !c.unified {
		// A pointer that is itself the item of use_device_addr may have been meant as use_device_ptr.
		if throughPointer || !item.Type.IsPointer() {
			c.noteAbsence(s, &section{interval: interval{offset, offset}, object: o, site: site}, c.device)
		} else {
			c.escape(s, pointer)
		}
		c.obscure(s, o)
		o.translatedUnseen = true
		c.journal.effect(site, event.Undetermined)
	} else {
		c.journal.effect(site, event.Translates)
	}
	if !throughPointer {
		c.frame.rebound[key] = translated
		return nil
	}
	private := c.privatise(s, key, ir.Spell(variable), c.Int(pointerSize))
	c.put(s, private, c.Zero, pointerSize, translated, true)
	return []*object{private}
}

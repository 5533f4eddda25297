package openmp

import (
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// offload is a target construct of any kind, on one device or, if that is nil, on the host.
type offload struct {
	construct
	transfer effect.Transfer
}

// placement is a path with the device that a directive uses on it, or nil for the host.
type placement struct {
	state  *machine.State
	device sym.Value
}

func (c construct) offload(s *machine.State) (ends []*machine.State) {
	d := c.d
	c.NoteLateOffload(d.Name, d.NameSpan, "")
	for _, p := range c.placements(s) {
		c.AtInstr(d)
		o := offload{c, effect.Transfer{Set: c.Set, Device: p.device, Structured: d.Has(ir.Target) || d.Has(ir.TargetData)}}
		ends = append(ends, o.run(p.state)...)
	}
	return ends
}

func (c construct) placements(s *machine.State) (list []placement) {
	for _, clause := range c.d.Clauses {
		if clause.Kind == ir.If && clause.Applies <= ir.TargetUpdate && s != nil {
			cond := c.NoteTest(s, sym.Truth(c.Eval(s, clause.Value)))
			if c.d.Has(ir.Target) && cond.Is(sym.Havoc) && !cond.Is(sym.Passing) && s.Facts.Decide(cond) == sym.Unknown {
				// Nothing can be reported on the strength of a lost value, and a finding is about a device.
				s.Assume(cond)
			}
			var otherwise *machine.State
			if s, otherwise = s.Split(cond, clause.Span); otherwise != nil {
				list = append(list, placement{state: otherwise})
			}
		}
	}
	if s == nil {
		return list
	}
	device := s.DefaultDevice
	if clause := c.d.Clause(ir.Device); clause != nil && clause.Value != nil {
		device = c.Eval(s, clause.Value)
	}
	return c.placeOn(s, device, list)
}

func (c construct) placeOn(s *machine.State, device sym.Value, list []placement) []placement {
	if s == nil {
		return list
	}
	device = s.Facts.Simplify(device)
	isHost := s.Devices().IsHost
	if a := device.Atom(); a != nil && a.Kind == sym.Choice && !a.Bool && (isHost(a.X) || isHost(a.Y)) {
		then, otherwise := s.Split(a.If, ir.Span{})
		return c.placeOn(then, a.X, c.placeOn(otherwise, a.Y, list))
	}
	c.NoteOffset(device)
	if isHost(device) {
		device = nil
	}
	return append(list, placement{s, device})
}

// offloadFromDevice gives up on what a reverse offload, or a target construct in a device function, names.
func (c construct) offloadFromDevice(s *machine.State) {
	why := c.unsupported("a target construct in device code")
	c.Miss(why)
	described, _ := Describe(c.d)
	defer c.BeginVisit(described)()
	c.Miss(why)
	var named []ir.Expr
	if c.d.Body != nil {
		named = c.captures()
	}
	for _, clause := range c.d.Clauses {
		for _, item := range clause.Items {
			named = plist.With(named, item.Base)
		}
	}
	for _, e := range named {
		s.Escape(c.Probe(s, e), why)
	}
}

func (o *offload) onHost() bool { return o.transfer.Device == nil }

func (o *offload) run(s *machine.State) []*machine.State {
	d := o.d
	described, _ := Describe(d)
	defer o.BeginVisit(described)()
	if o.onHost() {
		o.Miss(&event.Loss{Reason: event.RunsOnlyOnHost, At: d.NameSpan})
		for clause, item := range o.items(ir.Map, ir.To, ir.From) {
			o.Journal.Effect(o.site(clause, item), event.RunsOnHost)
		}
	} else {
		o.transfer.Sections = o.sections(s)
	}
	switch {
	case d.Has(ir.TargetData):
		return o.dataRegion(s)
	case d.Has(ir.Target):
		k := kernel{offload: o, named: map[*memory.Object]machine.NamedMembers{}}
		k.capture(s)
		return tasks{o.construct}.run(s, k.run)
	case d.Has(ir.TargetEnterData):
		return o.asTask(s, o.transfer.Map)
	case d.Has(ir.TargetExitData):
		return o.asTask(s, o.transfer.Unmap)
	}
	return o.asTask(s, o.transfer.Update)
}

func (o *offload) asTask(s *machine.State, step func(*machine.State)) []*machine.State {
	return tasks{o.construct}.run(s, func(s *machine.State) *machine.State {
		step(s)
		return s
	})
}

func (o *offload) dataRegion(s *machine.State) []*machine.State {
	defer o.Variables.Nest()()
	states := o.asTask(s, o.transfer.Map)
	s = o.Paths.JoinInto(states)
	var private []*memory.Object
	for clause, item := range o.items(ir.UseDevicePtr, ir.UseDeviceAddr) {
		if !o.onHost() {
			private = append(private, o.useOnDevice(s, o.site(clause, item))...)
		}
	}
	group := &pending.Group{Outer: o.Group}
	if o.d.Body != nil {
		outer := o.Scope
		if o.Visit = nil; isTaskGroup(o.d) {
			o.Group = group
		}
		// No exception may leave a region.
		states = machine.Returned(o.RunBody(s, o.d.Body))
		o.Leave(outer)
	}
	for i, s := range states {
		s.Pending().CompleteGroup(group)
		o.Storage.Discard(s, private...)
		states[i] = o.Paths.JoinInto(o.asTask(s, o.transfer.Unmap))
	}
	return states
}

// useOnDevice applies use_device_ptr or use_device_addr, and returns the storage that it made.
func (o *offload) useOnDevice(s *machine.State, site event.Site) []*memory.Object {
	item := site.Item
	variable, throughPointer := item.Base, item.Type.IsPointer() && len(item.Dims) == 0 && site.Clause.Kind == ir.UseDevicePtr
	if load, ok := item.Base.(*ir.Load); ok && !load.Type.Reference {
		variable, throughPointer = load.Addr, true
	}
	key, pointer := o.BindingOf(s, variable)
	if throughPointer {
		pointer = o.Data.Load(s, pointer, nil, machine.Origin{Span: item.Span, Addr: variable})
	}
	// A pointer that is itself the item of use_device_addr need not be mapped: compilers differ.
	translated := o.transfer.DeviceAddress(s, site, pointer, throughPointer || !item.Type.IsPointer())
	if !throughPointer {
		o.Variables.Rebound[key] = translated
		return nil
	}
	private := o.Privatise(s, key, ir.Spell(variable), o.Int(memory.PointerSize))
	o.Data.Put(s, private, o.Zero, memory.PointerSize, translated, true)
	return []*memory.Object{private}
}

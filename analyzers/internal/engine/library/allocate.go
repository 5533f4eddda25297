package library

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

var kinds = map[model.Memory]memory.Kind{model.PinnedMemory: memory.Pinned, model.ManagedMemory: memory.Managed, model.DeviceMemory: memory.DeviceOnly}

func (c *modelCall) allocate(s *machine.State, action model.Allocate) {
	storage, kind := event.Storage{Class: event.Heap, Born: c.call.Span}, kinds[action.Memory]
	var number, size sym.Value
	if action.Device != nil {
		count := c.Platform.Count
		if number = c.value(s, action.Device); s.Devices().IsHost(number) {
			number, kind = nil, memory.Pageable
		} else if !number.IsConst() && !s.Facts.Below(number, count) && number.Mentions(func(a *sym.Atom) bool { return a.Value == count }) {
			// It may be the host's, or a device's.
			kind = memory.Managed
		}
	}
	if action.Size != nil {
		size = c.value(s, action.Size)
	}
	if kind == memory.DeviceOnly {
		storage.Class = event.DeviceHeap
	} else if action.Contained {
		storage.Class = event.Contained
		if c.call.Callee.Method {
			storage.Name = ir.Spell(c.call.Args[0].Expr)
		}
	}
	o := c.Storage.Allocate(s, storage, size)
	o.Kind, o.Space = kind, number
	if action.Zeroed {
		s.Write(o, memory.Cell{Interval: constraint.Sized(c.Zero, size), Kind: memory.Zeros})
	}
	if action.Replaces != nil {
		c.move(s, o, c.eval(s, action.Replaces))
	}
	if action.Memory == model.ForeignMemory {
		s.Invalidate(o, c.call.Loss(event.Modelled))
	}
	c.assign(s, action.Into, o.Address())
}

// move moves the content of a block into a new one, and frees it.
func (c *modelCall) move(s *machine.State, to *memory.Object, pointer operand) {
	old, offset := s.Resolve(pointer.value)
	if old == nil || s.Content(old) == nil {
		return
	}
	s.CopyValues(to, constraint.Sized(c.Zero, s.Content(old).Size), old, offset, nil)
	c.Storage.Free(s, pointer.value, event.Reallocated, c.originOf(pointer))
}

func (c *modelCall) free(s *machine.State, action model.Free) []*machine.State {
	pointer := c.eval(s, action.Pointer)
	from := c.originOf(pointer)
	o, _ := s.Resolve(pointer.value)
	if o != nil && action.Device != nil {
		if number := c.value(s, action.Device); !s.Devices().IsHost(number) && (o.IsAutomatic() || o.Class == event.Heap && number.IsConst()) {
			c.Accesses.RequireDevicePointer(s, pointer.value, from.Span, ir.Spell(from.Addr), c.call.Callee.Name)
		}
	}
	if o != nil && o.Space != nil && action.HostOnly && c.Kernel == nil {
		c.Accesses.NoteWrongSpace(s, o, from.Span, ir.Spell(from.Addr), "")
	}
	states := []*machine.State{s}
	if o != nil && action.Destroy {
		states = c.destroy(s, pointer.value)
	}
	from.Span = c.call.Span
	for _, s := range states {
		c.Storage.Free(s, pointer.value, event.Freed, from)
	}
	return states
}

// destroy runs the destructor of what a smart pointer owns.
func (c *modelCall) destroy(s *machine.State, pointer sym.Value) []*machine.State {
	owned := c.elementType()
	if owned == nil || owned.Record == nil || owned.Record.Destructor == nil {
		return []*machine.State{s}
	}
	this := machine.Argument{Value: pointer, Type: &ir.Type{Kind: ir.Pointer, Elem: owned}}
	return machine.Returned(c.InvokeMethod(s, &machine.Call{Callee: owned.Record.Destructor, Args: []machine.Argument{this}, Result: void, Span: c.call.Span}))
}

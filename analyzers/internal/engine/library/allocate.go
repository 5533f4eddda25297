package library

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

func liesIn(s *machine.State, pointer sym.Value, kind model.Memory) bool {
	switch o, _ := s.Resolve(pointer); {
	case o == nil || device.IsOnDevice(o):
		return o != nil && kind == model.DeviceMemory
	case kind == model.HeapMemory:
		return s.Devices().IsPageable(o)
	default:
		return o.Kind == memory.KindOf(kind) || kind == model.PinnedMemory && s.Devices().Usage(o).Pinned
	}
}

func (c *modelCall) allocate(s *machine.State, action model.Allocate) []*machine.State {
	own := c.ownAllocator()
	if action.Memory != model.ForeignMemory || own.Allocate == nil || own.Deallocate == nil {
		return c.adopt(s, action, c.newBlock(s, action))
	}
	var ends []*machine.State
	for _, s := range c.callAllocator(s, own.Allocate, c.elementsIn(c.value(s, action.Size))) {
		ends = append(ends, c.fork().adopt(s, action, cmp.Or(s.Result, c.Lost(pointerTo(void))))...)
	}
	return ends
}

func (c *modelCall) newBlock(s *machine.State, action model.Allocate) sym.Value {
	storage, kind := event.Storage{Class: event.Heap, Born: c.call.Span}, memory.KindOf(action.Memory)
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
	if o.Kind, o.Space = kind, number; action.Tracked && kind != memory.Pageable && c.Launched == nil {
		c.track(s, o, action)
	}
	if action.Memory == model.ForeignMemory {
		s.Invalidate(o, c.call.Loss(event.Modelled))
	}
	return o.Address()
}

// track has all uses of a new block checked. Of the host's own memory only the life and the size are.
func (c *modelCall) track(s *machine.State, o *memory.Object, action model.Allocate) {
	if o.API = c.api; o.Kind == memory.Pinned {
		return
	}
	o.Tracked, c.Heap.HasBlocks = true, true
	var holder ir.Expr
	if out, ok := action.Into.(model.Deref); ok {
		holder = c.originOf(c.eval(s, out.Pointer)).Addr
	}
	if at := c.OutsideAllocators(c.call.Span, holder); at.Inner.IsValid() {
		o.Asked, o.Name, o.WrapperDepth = at.Call(""), cmp.Or(o.Name, at.Name), at.Frame.Depth+1
	}
	if size := s.Content(o).Size; size != nil && size != c.Zero && !action.Zeroed && action.Replaces == nil {
		s.Update(o, func(content *memory.Content) { content.Annotation = device.NewBlock(size) })
	}
}

// adopt gives a new block its content, frees the one that it replaces, and puts it in its place.
func (c *modelCall) adopt(s *machine.State, action model.Allocate, block sym.Value) []*machine.State {
	states := []*machine.State{s}
	o, start := s.Resolve(block)
	if o != nil && action.Zeroed {
		s.Write(o, memory.Cell{Interval: constraint.Sized(start, c.value(s, action.Size)), Kind: memory.Zeros})
	}
	if action.Replaces != nil && o != nil {
		pointer := c.eval(s, action.Replaces)
		if old, offset := s.Resolve(pointer.value); old != nil && s.Content(old) != nil {
			c.Ledger.Note(old, ledger.Reads)
			s.CopyValues(o, constraint.Sized(start, s.Content(old).Size), old, offset.Sub(start), nil)
			states = c.release(s, pointer.value, event.Reallocated, c.originOf(pointer))
		}
	}
	for _, s := range states {
		c.assign(s, action.Into, block)
	}
	return states
}

// release frees a block, by the container's own allocator if it has one.
func (c *modelCall) release(s *machine.State, pointer sym.Value, how event.Death, from machine.Origin) []*machine.State {
	o, _ := s.Resolve(pointer)
	if own := c.ownAllocator(); o != nil && s.Content(o) != nil && own.Allocate != nil && own.Deallocate != nil {
		return c.callAllocator(s, own.Deallocate, pointer, c.elementsIn(s.Content(o).Size))
	}
	c.Storage.Free(s, pointer, how, from)
	return []*machine.State{s}
}

func (c *modelCall) revoke(s *machine.State, action model.Revoke) {
	var by *event.Revocation
	if !action.Undo {
		by = &event.Revocation{Name: c.call.Callee.Name, Span: c.call.Span}
	}
	// A part of a block may be given back while another is still mapped.
	if o, offset := s.Resolve(c.value(s, action.Pointer)); o != nil && (action.Undo || offset == c.Zero) {
		s.Devices().Update(o, func(u *device.Usage) { u.Revoked = by })
	}
}

func (c *modelCall) free(s *machine.State, action model.Free) (ends []*machine.State) {
	pointer := c.eval(s, action.Pointer)
	from := c.originOf(pointer)
	o, _ := s.Resolve(pointer.value)
	if o != nil && action.Device != nil {
		if number := c.value(s, action.Device); !s.Devices().IsHost(number) && (o.IsAutomatic() || o.Class == event.Heap && number.IsConst()) {
			c.Accesses.RequireDevicePointer(s, pointer.value, from.Span, ir.Spell(from.Addr), c.call.Callee.Name)
		}
	}
	switch {
	case o == nil || c.IsOnDevice():
	case action.HostOnly && o.Space != nil:
		c.Accesses.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.FollowedByHost}, from.Span, ir.Spell(from.Addr))
	case action.HostOnly && o.IsBlock() && !s.HasEnded(o):
		c.Accesses.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.FreedByHost, Consumer: c.call.Callee.Name}, from.Span, ir.Spell(from.Addr))
		// The right call would have waited.
		s.Pending().AssumeAwaited(func(op *pending.Operation) bool { return op.IsKernel })
	case action.DeviceOnly && !s.Devices().Usage(o).DeclaredOnDevice:
		c.Accesses.RequireDevicePointer(s, pointer.value, from.Span, ir.Spell(from.Addr), c.call.Callee.Name)
	}
	states := []*machine.State{s}
	if o != nil && action.Destroy {
		states = c.destroy(s, pointer.value, c.elementType())
	}
	from.Span = c.call.Span
	for _, s := range states {
		ends = append(ends, c.release(s, pointer.value, event.Freed, from)...)
	}
	return ends
}

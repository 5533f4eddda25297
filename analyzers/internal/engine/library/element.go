package library

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/exec"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file builds and destroys the elements of containers, and runs the user's allocators.

// repeat runs some effects for each index below a count.
func (c *modelCall) repeat(s *machine.State, action model.Repeat, body []model.Effect) []*machine.State {
	count, each := c.value(s, action.Count), false
	if action.Over != nil {
		block, _ := s.Resolve(c.value(s, action.Over))
		if block == nil {
			return []*machine.State{s}
		}
		if each = !s.HasElements(block); each && !exec.IsFew(s, count) {
			// They are known one by one, and it is not known which of them there are.
			s.EscapeFrom(block, constraint.Interval{}, c.call.Loss(event.UnknownElement))
		}
	}
	return c.ForEach(s, count, each, func(s *machine.State, index sym.Value) []*machine.State {
		pass := c.fork()
		pass.setVar(action.Index.Name, operand{value: index})
		return pass.run(s, body)
	})
}

func (c *modelCall) construct(s *machine.State, action model.Construct) []*machine.State {
	args := []machine.Argument{{Value: c.value(s, action.Pointer)}, {Value: c.Zero}}
	if action.From != nil {
		args[1].Value = c.value(s, action.From)
	}
	return machine.Returned(c.Invoke(s, &machine.Call{Callee: c.call.Builds, Args: args, Result: void, Span: c.call.Span}))
}

// destroy runs the destructor, if there is one, of an object of type t, which may be nil.
func (c *modelCall) destroy(s *machine.State, pointer sym.Value, t *ir.Type) []*machine.State {
	if t == nil || t.Record == nil || t.Record.Destructor == nil {
		return []*machine.State{s}
	}
	this := machine.Argument{Value: pointer, Type: pointerTo(t)}
	return machine.Returned(c.InvokeMethod(s, &machine.Call{Callee: t.Record.Destructor, Args: []machine.Argument{this}, Result: void, Span: c.call.Span}))
}

// ownAllocator returns the user's allocator that the call's object has, as far as it is in sight.
func (c *modelCall) ownAllocator() flow.Allocator {
	if !c.call.Callee.Method {
		return flow.Allocator{}
	}
	return c.Flow.AllocatorOf(flow.RecordAt(c.call.Args[0].Type))
}

// callAllocator calls a method of the user's allocator. What state that has is unknown.
func (c *modelCall) callAllocator(s *machine.State, method *ir.Function, values ...sym.Value) []*machine.State {
	allocator := c.Storage.Allocate(s, event.Storage{Class: event.Temporary}, c.SizeOf(method.Callee.Params[0].Elem))
	s.Havoc(allocator, constraint.Interval{}, sym.Havoc, c.call.Loss(event.Modelled))
	call := &machine.Call{Callee: method.Callee, Result: method.Callee.Result, Span: c.call.Span}
	for i, v := range slices.Insert(values, 0, allocator.Address()) {
		call.Args = append(call.Args, machine.Argument{Value: v, Type: method.Callee.Params[min(i, len(method.Callee.Params)-1)]})
	}
	ends := machine.Returned(c.Invoke(s, call))
	for _, s := range ends {
		c.Storage.Discard(s, allocator)
	}
	return ends
}

// elementsIn returns how many of the container's elements fit in a size, which may be nil.
func (c *modelCall) elementsIn(size sym.Value) sym.Value {
	if element := c.SizeOf(c.elementType()); element != nil && size != nil {
		if n, ok := size.Exact(element); ok {
			return n
		}
	}
	return c.Unknown(nil)
}

// search returns the index of the element whose key is a value, or else the count. It is -1 if that
// cannot be told. The first key lies at a pointer.
func (c *operands) search(s *machine.State, first, count, stride, key, size sym.Value) sym.Value {
	o, offset := s.Resolve(first)
	count = s.Facts.Simplify(count)
	if count == c.Zero {
		return count
	}
	if o == nil || !exec.IsFew(s, count) || !count.IsConst() || !size.IsConst() || s.HasElements(o) {
		return c.Int(-1)
	}
	found := count
	for i := range count.Const {
		held := s.Read(o, offset.Add(stride.Times(i)), size.Const, false)
		switch same := s.Equal(held, key); {
		case same == sym.Yes:
			return c.Int(i)
		case same == sym.Unknown && !c.Heap.PointApart(held, key):
			found = c.Int(-1)
		}
	}
	return found
}

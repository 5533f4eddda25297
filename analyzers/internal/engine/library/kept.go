package library

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file has the callables that a library keeps for later, with the arguments that are bound to them.

// kept is a callable that a library has stored, with the arguments that it has bound. The pointers
// lead into the one object that holds the copies of them all.
type kept struct {
	callable operand
	args     []machine.Argument
}

// keep copies a callable and its arguments into a new object.
func (c *modelCall) keep(s *machine.State, action model.Keep) {
	box := c.Storage.Allocate(s, event.Storage{Class: event.Heap, Born: c.call.Span}, nil)
	var end int64
	store := func(arg machine.Argument) machine.Argument {
		t := arg.Type.Pointee()
		if o, _ := s.Resolve(arg.Value); t == nil || !arg.Type.Reference || t.Size <= 0 || t.Kind == ir.Array || o != nil && model.Placeholder(o.Global) > 0 {
			return arg
		}
		if t.Record != nil && t.Record.Destructor != nil {
			c.giveUpOwners(s, arg.Value, t)
		}
		at, size := box.Address().Plus(end), c.Int(t.Size)
		end += (t.Size + memory.PointerSize - 1) / memory.PointerSize * memory.PointerSize
		c.Data.Copy(s, machine.Buffer{Address: at, Size: size}, machine.Buffer{Address: arg.Value, Size: size, Origin: machine.Origin{Span: c.call.Span, Possible: true}})
		return machine.Argument{Value: at, Type: arg.Type}
	}
	function := c.eval(s, action.Function)
	if function.from != nil {
		if function.typ = function.from.Type; function.typ != nil && function.typ.Record != nil {
			function.typ = referenceTo(function.typ)
		}
	}
	callable := store(machine.Argument{Value: function.value, Type: function.typ})
	record := &kept{callable: operand{value: callable.Value, typ: callable.Type}}
	for _, arg := range c.arguments(s, action.Callable) {
		record.args = append(record.args, store(arg))
	}
	c.kept[box] = record
	if class := flow.RecordAt(function.typ); class != nil {
		// Code out of sight that gets hold of the copy may call it.
		for i, operator := range operatorsOf(class) {
			s.Write(box, memory.ScalarCell(c.Int(end).Plus(int64(i)*memory.PointerSize), memory.PointerSize, c.Heap.Function(operator.Callee).Address(), true))
		}
	}
	c.assign(s, action.Into, box.Address())
}

// giveUpOwners makes unknown what an object owns when the model copies it bit by bit, since neither the
// copy's constructor nor its destructor runs.
func (c *modelCall) giveUpOwners(s *machine.State, address sym.Value, t *ir.Type) {
	if t.Record.Invoke != nil {
		for _, field := range t.Record.Fields {
			if held := field.Type.Innermost().Record; held != nil && held.Destructor != nil {
				c.giveUpOwners(s, address.Plus(field.Offset), field.Type.Innermost())
			}
		}
		return
	}
	if o, offset := s.Resolve(address); o != nil {
		for _, owned := range s.Pointees(o, constraint.Bytes(offset, t.Size)) {
			if c.kept[owned] == nil {
				s.Escape(owned.Address(), c.call.Loss(event.Modelled))
				s.HavocNumbers(owned, constraint.Interval{}, sym.Havoc)
			}
		}
	}
}

// unwrap finds the closure or the function inside a wrapper, and adds the arguments that are bound to it.
func (c *modelCall) unwrap(s *machine.State, function operand, args []machine.Argument) (operand, []machine.Argument) {
	const deepest = 8
	for range deepest {
		t := function.typ.Pointee()
		o, offset := s.Resolve(function.value)
		switch {
		case o == nil:
			return function, args
		case c.kept[o] != nil && t == nil:
			function, args = c.kept[o].callable, bind(s, c.kept[o].args, args)
		case t.IsPointer():
			function = operand{value: s.ReadPointer(o, offset), typ: t}
		case t != nil && t.Record != nil && model.IsReference(t.Record) && len(t.Record.TemplateArgs) > 0:
			function = operand{value: s.ReadPointer(o, offset), typ: referenceTo(t.Record.TemplateArgs[0])}
		case t != nil && t.Record != nil && len(t.Record.Fields) == 0 && len(operatorsOf(t.Record)) == 0:
			box, _ := s.Resolve(s.ReadPointer(o, offset))
			if c.kept[box] == nil {
				return function, args
			}
			function = operand{value: box.Address()}
		default:
			return function, args
		}
	}
	return function, args
}

// bind returns the bound arguments, if there are any, with each placeholder replaced by one that is given.
func bind(s *machine.State, bound, given []machine.Argument) []machine.Argument {
	if len(bound) == 0 {
		return given
	}
	return plist.Changed(bound, func(arg *machine.Argument) {
		if o, _ := s.Resolve(arg.Value); o != nil && model.Placeholder(o.Global) > 0 && model.Placeholder(o.Global) <= len(given) {
			*arg = given[model.Placeholder(o.Global)-1]
		}
	})
}

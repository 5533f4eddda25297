package library

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file calls the functions, closures and other callables that a library is given.

var void = &ir.Type{Kind: ir.Void}

// kept is a callable that a library has stored, with the arguments that it has bound. The pointers
// lead into the one object that holds the copies of them all.
type kept struct {
	callable operand
	args     []machine.Argument
}

func (c *modelCall) invoke(s *machine.State, action model.Invoke) []*machine.State {
	args := c.arguments(s, action.Callable)
	flags := c.Varying()
	if action.AtExit {
		flags = 0
	}
	call := c.callback(s, c.eval(s, action.Function), args, flags)
	f := c.bodyOf(call)
	switch {
	case action.AtExit && f != nil:
		s.AtExit = plist.With(s.AtExit, *call)
		fallthrough
	case action.AtExit:
		return []*machine.State{s}
	case action.Thread && f != nil:
		return c.runThread(s, call, f)
	}
	return c.callInto(s, call, action)
}

func (c *modelCall) bodyOf(call *machine.Call) *ir.Function {
	if call.Callee == nil {
		return nil
	}
	return c.Program.Functions[call.Callee.ID]
}

// runThread runs a thread's body at once, unless it waits for others or never ends.
func (c *modelCall) runThread(s *machine.State, call *machine.Call, f *ir.Function) []*machine.State {
	if c.Flow.Traits(f)&flow.Locks == 0 {
		if ends := machine.Returned(c.Invoke(s.Fork(), call)); len(ends) > 0 {
			return ends
		}
	}
	c.Skip(s, call, c.call.Loss(event.Modelled), call.Callee)
	return []*machine.State{s}
}

// callInto makes a call, and puts its result where the action says.
func (c *modelCall) callInto(s *machine.State, call *machine.Call, action model.Invoke) []*machine.State {
	var into sym.Value
	switch {
	case action.Returns:
		call.Result, call.Dest = c.call.Result, c.call.Dest
	case action.Into != nil && call.Callee != nil:
		if into, call.Result = c.value(s, action.Into), call.Callee.Result; !call.Result.IsScalar() {
			call.Dest = into
		}
	}
	ends := machine.Returned(c.Invoke(s, call))
	for _, s := range ends {
		if into != nil && call.Dest == nil && s.Result != nil {
			c.Data.Store(s, into, s.Result, call.Result, machine.Origin{Span: c.call.Span})
		}
	}
	c.forwardsResult = action.Returns && call.Callee != nil && call.Callee.Result.Kind == c.call.Result.Kind
	return ends
}

// arguments evaluates what an action passes on.
func (c *modelCall) arguments(s *machine.State, callable model.Callable) (args []machine.Argument) {
	for _, arg := range callable.Args {
		given := c.eval(s, arg)
		args = append(args, machine.Argument{Value: given.value, Type: given.typ})
	}
	for _, arg := range callable.Objects {
		given := c.eval(s, arg)
		args = append(args, machine.Argument{Value: given.value, Type: referenceTo(given.typ.Pointee())})
	}
	if first := callable.Rest; first > 0 {
		if c.call.Callee.Method {
			first++
		}
		args = append(args, c.call.Args[min(first-1, len(c.call.Args)):]...)
	}
	return args
}

func referenceTo(t *ir.Type) *ir.Type {
	if t == nil {
		return nil
	}
	return &ir.Type{Kind: ir.Pointer, Size: memory.PointerSize, Elem: t, Reference: true}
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
		function.typ = function.from.Type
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

// giveUpOwners is for an object that is copied bit by bit. What it owns is out of sight from then on,
// since neither the copy's constructor nor its destructor runs.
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

// callback prepares a call of a callable. Missing arguments are unknown, with the flags.
func (c *modelCall) callback(s *machine.State, function operand, args []machine.Argument, flags sym.Flags) *machine.Call {
	function, args = c.unwrap(s, function, args)
	call := &machine.Call{Result: void, Span: c.call.Span}
	if record := flow.RecordAt(function.typ); record != nil {
		operator := chooseOperator(record, args)
		call.Callee, call.Args = operator.Callee, []machine.Argument{{Value: function.value.Plus(operator.Offset), Type: function.typ}}
	} else if o, _ := s.Resolve(function.value); o != nil && o.Function() != nil {
		call.Callee = o.Function()
	} else if o != nil {
		call.Args = []machine.Argument{{Value: function.value, Type: function.typ}}
	}
	if call.Callee == nil {
		call.Args = append(call.Args, args...)
		return call
	}
	for _, param := range call.Callee.Params[min(len(call.Args), len(call.Callee.Params)):] {
		var v sym.Value
		if len(args) > 0 {
			v, args = c.convert(s, args[0], param), args[1:]
		}
		if v == nil && param.IsNumber() {
			v = c.Symbol(point.Number, flags).Value
		} else if v == nil {
			v = c.Symbol(point.Pointer, flags).Value
			c.Heap.Explain(v, c.call.Loss(event.Modelled))
		}
		call.Args = append(call.Args, machine.Argument{Value: v, Type: param})
	}
	return call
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

func operatorsOf(record *ir.Record) []ir.Operator {
	if len(record.Operators) == 0 && record.Invoke != nil {
		return []ir.Operator{{Callee: record.Invoke}}
	}
	return record.Operators
}

// chooseOperator returns the only call operator of a class, or the only one for the first argument's type.
func chooseOperator(record *ir.Record, args []machine.Argument) ir.Operator {
	operators := operatorsOf(record)
	if len(operators) > 1 && len(args) > 0 && args[0].Type != nil {
		operators = plist.Filter(operators, func(operator ir.Operator) bool {
			params := operator.Callee.Params
			return len(params) == len(args)+1 && params[1].ValueName() == args[0].Type.ValueName()
		})
	}
	if len(operators) != 1 {
		return ir.Operator{Callee: record.Invoke}
	}
	return operators[0]
}

// convert returns an argument as a parameter takes it, or nil if that is unknown.
func (c *modelCall) convert(s *machine.State, arg machine.Argument, param *ir.Type) sym.Value {
	byAddress := param.Reference || !param.IsScalar()
	from := machine.Origin{Span: cmp.Or(arg.Span, c.call.Span), Addr: arg.Expr}
	switch given := arg.Type; {
	case given == nil || !given.Reference && !byAddress && given.IsFloat() == param.IsFloat():
		return arg.Value
	case !given.Reference && param.Reference && param.Elem.Kind == given.Kind:
		temporary := c.Storage.Allocate(s, event.Storage{Class: event.Temporary}, c.SizeOf(given))
		c.Data.Put(s, temporary, c.Zero, memory.ScalarSize(given), arg.Value, given.IsPointer())
		return temporary.Address()
	case !given.Reference && byAddress && given.IsPointer():
		return arg.Value
	case !given.Reference:
		return nil
	case given.Elem.Record != nil && model.IsReference(given.Elem.Record) && flow.RecordAt(param) != given.Elem.Record && len(given.Elem.Record.TemplateArgs) > 0:
		return c.convert(s, machine.Argument{Value: c.Data.Load(s, arg.Value, nil, from), Type: referenceTo(given.Elem.Record.TemplateArgs[0])}, param)
	case byAddress || given.Elem.Kind == ir.Array || given.Elem.Kind == ir.Func:
		return arg.Value
	case given.Elem.Kind == param.Kind:
		return c.Data.Load(s, arg.Value, given.Elem, from)
	}
	s.Escape(arg.Value, c.call.Loss(event.Modelled))
	return nil
}

// callForMany calls a function that may be a kernel, and so runs for many arguments.
func (c *modelCall) callForMany(s *machine.State, call *machine.Call) *machine.State {
	once := func(s *machine.State) *machine.State { return c.Paths.JoinInto(c.Invoke(s, call)) }
	if c.Summary != nil || call.Callee == nil || c.Flow.Traits(c.bodyOf(call))&(flow.Offloads|flow.Waits) != 0 {
		return cmp.Or(once(s.Fork()), s)
	}
	return c.ForMany(s, once)
}

package library

import (
	"cmp"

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

// passOn leaves to code out of sight what a model does not describe.
func (c *modelCall) passOn(s *machine.State, action model.PassOn) {
	if action.Argument == nil {
		c.CallUnmodelled(s, c.call)
		c.forwardsResult = true
		return
	}
	for i := range c.call.Callee.Params {
		if i < len(c.call.Args) && c.eval(s, action.Argument).from == &c.call.Args[i] {
			callee := *c.call.Callee
			callee.Method, callee.Params = callee.Method && i == 0, callee.Params[i:i+1]
			c.CallUnmodelled(s, &machine.Call{Callee: &callee, Args: c.call.Args[i : i+1], Result: void, Span: c.call.Span})
		}
	}
}

func (c *modelCall) bodyOf(call *machine.Call) *ir.Function {
	if call.Callee == nil {
		return nil
	}
	return c.Program.Functions[call.Callee.ID]
}

// runThread runs a thread's body at once, unless it waits for others or never ends.
func (c *modelCall) runThread(s *machine.State, call *machine.Call, f *ir.Function) []*machine.State {
	defer c.Ledger.Detach()()
	if c.Flow.Traits(f)&flow.Locks == 0 {
		// Each thread has its own current device.
		s.ForgetSettings()
		if ends := machine.Returned(c.Invoke(s.Fork(), call)); len(ends) > 0 {
			for _, end := range ends {
				end.ForgetSettings()
			}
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

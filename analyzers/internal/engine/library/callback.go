package library

import (
	"cmp"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

var void = &ir.Type{Kind: ir.Void}

func (c *modelCall) invoke(s *machine.State, action model.Invoke) []*machine.State {
	function := c.eval(s, action.Function)
	if !action.AtExit {
		return machine.Returned(c.Invoke(s, c.callback(s, function, action.Args, c.Varying())))
	}
	if call := c.callback(s, function, action.Args, 0); call.Callee != nil && c.Program.Functions[call.Callee.ID] != nil {
		s.AtExit = plist.With(s.AtExit, *call)
	}
	return []*machine.State{s}
}

// callback prepares a call of a closure or a function. Missing arguments are unknown, with the flags.
func (c *modelCall) callback(s *machine.State, function operand, args []model.Expr, flags sym.Flags) *machine.Call {
	call := &machine.Call{Result: void, Span: c.call.Span}
	if record := flow.RecordAt(function.typ); record != nil {
		call.Callee, call.Args = record.Invoke, []machine.Argument{{Value: function.value, Type: function.typ}}
	} else if o, _ := s.Resolve(function.value); o != nil {
		call.Callee = o.Function()
	}
	for _, arg := range args {
		given := c.eval(s, arg)
		call.Args = append(call.Args, machine.Argument{Value: given.value, Type: given.typ})
	}
	for call.Callee != nil && len(call.Args) < len(call.Callee.Params) {
		t := call.Callee.Params[len(call.Args)]
		var v sym.Value
		if t.IsNumber() {
			v = c.Symbol(point.Number, flags).Value
		} else {
			v = c.Symbol(point.Pointer, flags).Value
			c.Heap.Explain(v, c.call.Loss(event.Modelled))
		}
		call.Args = append(call.Args, machine.Argument{Value: v, Type: t})
	}
	return call
}

// callForMany calls a function that may be a kernel, and so runs for many arguments.
func (c *modelCall) callForMany(s *machine.State, call *machine.Call) *machine.State {
	once := func(s *machine.State) *machine.State { return c.Paths.JoinInto(c.Invoke(s, call)) }
	if c.Summary != nil || call.Callee == nil || c.Flow.Traits(c.Program.Functions[call.Callee.ID])&(flow.Offloads|flow.Waits) != 0 {
		return cmp.Or(once(s.Fork()), s)
	}
	return c.ForMany(s, once)
}

package library

import (
	"cmp"
	"fmt"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file prepares a kernel that is a function of the program's, launched on a grid of groups.

// prepareLaunch evaluates the kernel and its arguments. The launch copies them all, so the
// caller's may change or die at once.
func (c queueCall) prepareLaunch(s *machine.State, action model.Submit, code *queuedCode) {
	code.call = &machine.Call{Result: void, Span: c.call.Span}
	if o, _ := s.Resolve(c.value(s, action.Runs)); o != nil {
		code.call.Callee = o.Function()
	}
	args := c.arguments(s, model.Callable{Args: action.Args, Rest: action.Rest})
	if action.Packed != nil {
		args = c.unpack(s, c.eval(s, action.Packed), code.call)
	}
	for i, arg := range args {
		// A template that launches may take the arguments by reference, and in other types.
		if callee := code.call.Callee; callee != nil && i < len(callee.Params) && arg.Type != nil && arg.Type.Reference && !callee.Params[i].Reference {
			arg.Value, arg.Type = cmp.Or(c.convert(s, arg, callee.Params[i]), c.Lost(callee.Params[i])), callee.Params[i]
		}
		if callee := code.call.Callee; callee != nil && i < len(callee.Params) && !callee.Params[i].IsScalar() {
			size := c.SizeOf(callee.Params[i])
			// With the same object each time, one launch can be seen to repeat another.
			own := c.Heap.Hidden(ir.ID(fmt.Sprint(callee.ID, i, c.Launched != nil)), event.Storage{Class: event.Parameter}, memory.Pageable)
			c.Storage.Begin(s, own, size)
			s.Devices().Update(own, func(u *device.Usage) { u.DeclaredOnDevice = true })
			given := machine.Buffer{Address: arg.Value, Size: size, Origin: machine.Origin{Span: arg.Span, Addr: arg.Expr, Padded: true}}
			c.Data.Copy(s, machine.Buffer{Address: own.Address(), Size: size}, given)
			arg.Value, code.parameters = own.Address(), append(code.parameters, own)
		}
		code.call.Args = append(code.call.Args, arg)
	}
}

// unpack returns the arguments that a table of their addresses stands for.
func (c queueCall) unpack(s *machine.State, table operand, call *machine.Call) (args []machine.Argument) {
	if call.Callee == nil {
		return []machine.Argument{{Value: table.value, Type: table.typ}}
	}
	from := c.originOf(table)
	for i, param := range call.Callee.Params {
		arg := machine.Argument{Value: c.Data.Load(s, table.value.Plus(int64(i)*memory.PointerSize), nil, from), Type: param, Span: from.Span}
		if param.IsScalar() {
			arg.Value = c.Data.Load(s, arg.Value, param, machine.Origin{Span: from.Span})
		}
		args = append(args, arg)
	}
	return args
}

// launchOf describes the kernel that some code is.
func (c queueCall) launchOf(code *queuedCode) *machine.Launch {
	at := c.OutsideLaunchers(c.call.Span)
	launch := &machine.Launch{Call: at.Call(at.Name), Frame: c.Frame}
	if code.call.Callee != nil && !at.Inner.IsValid() {
		launch.Name = code.call.Callee.Name
	}
	return launch
}

// launchFromDevice stands in for a kernel that another one launches, and that is not followed.
func (c queueCall) launchFromDevice(s *machine.State, action model.Submit) {
	code := &queuedCode{}
	c.prepareLaunch(s, action, code)
	c.Opaque.Unseen(s, code.call, &event.Loss{Reason: event.Unsupported, At: c.call.Span, Function: "a launch from a kernel"})
	c.Storage.Discard(s, code.parameters...)
}

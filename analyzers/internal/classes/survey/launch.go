package survey

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file turns the work that a call puts in a queue into uses.

func (c *modelCall) submit(action model.Submit) {
	for _, b := range action.Reads {
		c.note(b.Pointer, CallRead, 0)
	}
	for _, b := range action.Writes {
		c.note(b.Pointer, CallWrite, 0)
	}
	for _, pointer := range action.Keeps {
		c.note(pointer, Escape, 0)
	}
	if action.Frees != nil {
		c.free(model.Free{Pointer: action.Frees})
	}
	c.note(action.Packed, Escape, 0)
	callable := model.Callable{Function: action.Runs, Args: action.Args, Rest: action.Rest}
	if !action.IsKernel() {
		c.invoke(callable)
		return
	}
	outer := c.ownLaunch
	c.ownLaunch = &event.Call{Span: c.call.Span, Function: c.Function.Callee.Name}
	if kernel := c.kernelOf(action); kernel != nil {
		c.ownLaunch.Name = kernel.Callee.Name
		c.callBody(kernel, c.call, c.kernelArguments(kernel, action.Rest-1), nil)
	} else {
		c.invoke(callable)
	}
	c.ownLaunch = outer
}

// kernelOf returns the function in sight that a launch names and hands its own last arguments, or nil.
func (c *modelCall) kernelOf(action model.Submit) *ir.Function {
	i, ok := c.argumentIndex(action.Runs)
	if !ok || action.Rest == 0 || len(action.Args) > 0 {
		return nil
	}
	if kernel := ir.KernelAt(c.call.Args[i].Value); kernel != nil {
		return c.program.Functions[kernel.ID]
	}
	return nil
}

func (c *modelCall) kernelArguments(kernel *ir.Function, first int) []Value {
	args := slices.Clone(c.args[min(first, len(c.args)):])
	for i, param := range kernel.Callee.Params {
		// A template that launches may take the arguments by reference.
		if i < len(args) && c.call.Args[first+i].Type.Reference && param.IsScalar() && !param.Reference {
			args[i] = c.pointee(args[i])
		}
	}
	return args
}

func runsOnlyOnDevice(f *ir.Function) bool {
	return f.Callee.Space == ir.DeviceFunction || f.Callee.Space == ir.KernelFunction
}

package races

import (
	"slices"

	"omplint/internal/ir"
)

const (
	maxDepth = 16
	// A function with this many instructions is too long to be a helper that works out a subscript.
	longFunction = 60
)

// call is a call with its arguments.
type call struct {
	*ir.Call
	args []value
}

func (x *execution) call(p *path, instr *ir.Call) *path {
	c := call{instr, make([]value, len(instr.Args))}
	for i, arg := range instr.Args {
		c.args[i] = x.eval(p, arg.Value)
	}
	t := resultType(instr)
	p.result = unknown(t)
	switch f := x.bodyOf(instr); {
	case f != nil && x.onlyComputes(p, f, c):
		x.mayWriteArguments(p, c)
	case f != nil && x.frame.depth < maxDepth && !x.frame.isRunning(f):
		p = x.enter(p, f, c)
	case instr.Callee != nil && x.flow.Model(instr.Callee) != nil:
		x.callLibrary(p, c, x.flow.Model(instr.Callee))
	case instr.Callee != nil && instr.Callee.System:
		x.callSystem(p, c)
	default:
		x.mayWriteArguments(p, c)
		p.isOrdered = true
	}
	switch {
	case p == nil || instr.Dest == nil:
	case t.IsScalar():
		x.store(p, instr.Dest, t, p.result, instr.Span)
	case x.bodyOf(instr) == nil || x.onlyComputes(p, x.bodyOf(instr), c):
		x.overwrite(p, x.throughCopies(x.eval(p, instr.Dest)).block)
	}
	return p
}

func resultType(call *ir.Call) *ir.Type {
	if addr, ok := call.Dest.(*ir.LocalAddr); ok && addr.Local.Register {
		return addr.Local.Type
	} else if call.Callee != nil && call.Callee.Result != nil {
		return call.Callee.Result
	}
	return &ir.Type{}
}

func (f *frame) isRunning(function *ir.Function) bool {
	return f != nil && (f.function == function || f.caller.isRunning(function))
}

// onlyComputes reports whether a long call can write nothing but the caller's own variables, and reads nothing
// that the kernel has been seen to write.
func (x *execution) onlyComputes(p *path, f *ir.Function, c call) bool {
	if x.flow.Size(f) < longFunction || !x.isPlain(f) {
		return false
	}
	for i, arg := range c.args {
		b, t := x.throughCopies(arg).block, c.Args[i].Type.Pointee()
		isOwn := b != nil && b.owner >= x.seats.innermost()
		isInput := b != nil && !b.contended && i < len(f.Params) && f.Params[i].Type.Pointee() != nil && f.Params[i].Type.Elem.IsReadOnly()
		if b != nil && (!isOwn && !isInput || t.MayHoldPointers() && p.mayLeadOn(b)) {
			return false
		}
	}
	return true
}

// mayLeadOn reports whether a block may hold a pointer that is followed.
func (p *path) mayLeadOn(b *block) bool {
	held := p.contents.Get(b.id)
	return b.fromHost || held != nil && slices.ContainsFunc(held.cells, func(c cell) bool { return c.value.block != nil })
}

func (x *execution) enter(p *path, f *ir.Function, c call) *path {
	var dest value
	if f.Result != nil && c.Dest != nil {
		dest = x.eval(p, c.Dest)
	}
	defer x.restore(x.scope)
	x.frame = newFrame(f, x.frame, c.Call)
	for i, param := range f.Params[:min(len(f.Params), len(c.args))] {
		x.write(p, value{exact: x.Zero, block: x.declare(param)}, param.Type.Size, x.fit(c.args[i], param.Type))
	}
	if f.Result != nil {
		x.write(p, value{exact: x.Zero, block: x.declare(f.Result)}, pointerSize, dest)
	}
	before := p.contents
	end := x.runGraph(p, f.Body, nil)
	for _, local := range x.frame.locals {
		if local != nil && end != nil {
			end.contents = end.contents.Set(local.id, before.Get(local.id))
		}
	}
	return end
}

// mayWriteArguments forgets the values of the caller's variables that a call can change.
func (x *execution) mayWriteArguments(p *path, c call) {
	for i, arg := range c.args {
		declared := c.Args[i].Type
		if c.Callee != nil && i < len(c.Callee.Params) {
			declared = c.Callee.Params[i]
		}
		if b := x.throughCopies(arg).block; b != nil && b.variable != nil && (declared.Pointee() == nil || !declared.Elem.IsReadOnly()) {
			p.blur(b)
		}
	}
}

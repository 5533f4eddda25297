package races

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

const (
	maxDepth = 16
	// A function of so many instructions is no helper that works out a subscript.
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

// callSystem stands in for a library's function. One that takes only numbers and gives one is arithmetic. Any
// other may be an atomic operation or a barrier.
func (x *execution) callSystem(p *path, c call) {
	x.mayWriteArguments(p, c)
	for i, declared := range c.Callee.Params[:min(len(c.Callee.Params), len(c.args))] {
		if declared.Reference && declared.Elem.IsNumber() && declared.Elem.Const {
			x.touch(p, x.throughCopies(c.args[i]), text{c.Args[i].Span, c.Args[i].Value, declared.Elem}, nil)
		}
	}
	t := resultType(c.Call)
	switch takesPointer := slices.ContainsFunc(c.Args, func(arg ir.Arg) bool { return !arg.Type.IsNumber() }); {
	case t.Kind == ir.Void && !takesPointer:
		x.barrier(p, c.Call)
	case t.Kind == ir.Int && takesPointer:
		p.result.source |= signal
	case t.IsNumber() && !takesPointer && len(c.args) > 0:
		result := value{digest: x.digestOfText(c.Callee.Name)}
		for _, arg := range c.args {
			result = x.opaque(converting, result, arg, true)
		}
		if t.IsFloat() || result.source&data != 0 {
			p.result = result
		}
	}
}

// callLibrary follows what a model says of threads, locks and objects of a fixed size.
func (x *execution) callLibrary(p *path, c call, f *model.Function) {
	if len(f.Effects) == 0 || resultType(c.Call).Kind != ir.Void {
		x.callSystem(p, c)
	} else {
		x.mayWriteArguments(p, c)
	}
	for _, effect := range f.Effects {
		switch action := effect.Action.(type) {
		case model.Assign:
			query, isQuery := action.Value.(model.Call)
			if answer, ok := x.ask(query.Builtin); ok && isQuery && action.Place == (model.Result{}) {
				p.result = answer
			}
		case model.Access:
			if effect.When == nil && action.OnlyIf == nil && !action.Maybe && !action.Atomic {
				x.accessObject(p, c, action)
			}
		case model.Lock:
			lock, arg := c.operand(action.Mutex)
			if p.isOrdered = p.isOrdered || lock.block == nil || lock.exact == nil; !p.isOrdered {
				p.holds = append(slices.Clip(p.holds), &held{event.Exclusion{Name: ir.Spell(arg.Value), IsLock: true, Span: c.Span}, lock})
			}
		case model.Unlock:
			lock, _ := c.operand(action.Mutex)
			if i := slices.IndexFunc(p.holds, func(h *held) bool { return h.IsLock && h.lock.isSameAs(lock) }); i >= 0 {
				p.holds = slices.Delete(slices.Clone(p.holds), i, i+1)
			} else {
				p.isOrdered = true
			}
		}
	}
}

// operand returns the argument that a model's expression is, if it is one.
func (c call) operand(e model.Expr) (value, ir.Arg) {
	i := -1
	switch e := e.(type) {
	case model.This:
		i = 0
	case model.Arg:
		if i = e.Index; i >= 0 && c.Callee.Method {
			i++
		}
	}
	if i < 0 || i >= len(c.args) {
		return unknown(nil), ir.Arg{}
	}
	return c.args[i], c.Args[i]
}

// accessObject notes a library's access to the object of a method, as "z += w" makes for a complex number.
func (x *execution) accessObject(p *path, c call, action model.Access) {
	if action.Buffer.Pointer != (model.This{}) || len(c.args) == 0 || c.Args[0].Type.Pointee() == nil {
		return
	}
	var stored *value
	if action.Write {
		stored = &value{source: data | vague}
	}
	object := c.Args[0]
	x.touch(p, x.throughCopies(c.args[0]), text{firstValid(object.Span, c.Span), object.Value, object.Type.Elem}, stored)
}

func firstValid(span, other ir.Span) ir.Span {
	if span.IsValid() {
		return span
	}
	return other
}

// ask answers a question about the team or the thread that is running.
func (x *execution) ask(question model.Builtin) (value, bool) {
	at, from := x.seats[event.Threads], byThread
	if question == model.TeamNumber || question == model.TeamCount {
		at, from = x.seats[event.Teams], byTeam
	}
	switch {
	case x.isSerial:
	case question == model.ThreadNumber || question == model.TeamNumber:
		return value{exact: x.Int(int64(at.member)), source: from}, true
	case question != model.ThreadCount && question != model.TeamCount:
	case at.group == nil:
		return x.constant(1), true
	default:
		return value{exact: at.group.size}, true
	}
	return value{}, false
}

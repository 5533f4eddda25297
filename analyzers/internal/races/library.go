package races

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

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
	x.touch(p, x.throughCopies(c.args[0]), text{cmp.Or(object.Span, c.Span), object.Value, object.Type.Elem}, stored)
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

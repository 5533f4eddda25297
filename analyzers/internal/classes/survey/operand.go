package survey

import (
	"slices"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file evaluates and assigns the operands of a model.

// operand is the value of a model's expression.
type operand struct {
	value Value
	typ   *ir.Type // may be nil
	from  *ir.Arg  // that it was derived from, or nil
}

// argumentIndex returns the index in the call of an operand that is an argument.
func (c *modelCall) argumentIndex(e model.Expr) (i int, ok bool) {
	switch e := e.(type) {
	case model.This:
	case model.Arg:
		if i = e.Index; i < 0 {
			i += len(c.args)
		} else if c.call.Callee.Method {
			i++
		}
	default:
		return 0, false
	}
	return i, i >= 0 && i < len(c.args)
}

func (c *modelCall) eval(e model.Expr) operand {
	if i, ok := c.argumentIndex(e); ok {
		return operand{c.args[i], c.call.Args[i].Type, &c.call.Args[i]}
	}
	if at, ok := c.location(e); ok {
		switch {
		case at.typ == nil || at.typ.IsPointer():
			return operand{c.pointee(at.value), at.typ, at.from}
		case !at.typ.IsScalar():
			return operand{at.value, &ir.Type{Kind: ir.Pointer, Elem: at.typ}, at.from}
		}
		return operand{}
	}
	switch e := e.(type) {
	case model.Result:
		return c.result
	case model.Var:
		return c.vars[e.Name]
	case model.Binary:
		if x := c.eval(e.X); e.Op == ir.Add || e.Op == ir.Sub && c.eval(e.Y).value == nil {
			return x
		}
	case model.Call:
		switch e.Builtin {
		case model.MappedPointer:
			return operand{value: c.eval(e.Args[0]).value.each(c.Places.DeviceAddress)}
		case model.Typed:
			return c.eval(e.Args[0])
		case model.Choose:
			chosen := c.eval(e.Args[1])
			chosen.value = chosen.value.or(c.eval(e.Args[2]).value)
			return chosen
		}
	}
	return operand{}
}

// location returns the storage that an operand names, with the type of what is there.
func (c *modelCall) location(e model.Expr) (at operand, ok bool) {
	switch e := e.(type) {
	case model.Deref:
		at = c.eval(e.Pointer)
		at.typ = at.typ.Pointee()
	case model.Element:
		at = c.eval(e.Pointer)
		at.typ = at.typ.Pointee()
	case model.Field:
		at = c.eval(e.Pointer)
		owner := flow.RecordAt(at.typ)
		if owner == nil {
			return at, false
		}
		i := slices.IndexFunc(owner.Fields, func(f ir.Field) bool { return f.Name == e.Name })
		if i < 0 {
			return at, false
		}
		at.value, at.typ = c.member(at.value, owner, owner.Fields[i]), owner.Fields[i].Type
	case model.Call:
		return c.slot(e)
	default:
		return at, false
	}
	if at.typ != nil && at.typ.Kind == ir.Void {
		at.typ = nil
	}
	return at, true
}

// slot returns the word in which a container keeps its pointer. Its other words are of no interest.
func (c *modelCall) slot(e model.Call) (at operand, ok bool) {
	if e.Builtin != model.Slot || e.Args[1] != (model.Number{}) {
		return at, false
	}
	if _, isLaterWord := e.Args[0].(model.Binary); isLaterWord {
		return at, false
	}
	at = c.eval(e.Args[0])
	owner := flow.RecordAt(at.typ)
	if owner == nil || !c.isFollowed(at.typ) {
		return at, false
	}
	if at.value, at.typ = c.word(at.value, owner), nil; len(owner.TemplateArgs) > 0 {
		at.typ = &ir.Type{Kind: ir.Pointer, Elem: owner.TemplateArgs[0]}
	}
	return at, true
}

func (f *frame) word(container Value, owner *ir.Record) Value {
	if len(container) == 0 {
		container = Value{nil}
	}
	return container.each(func(p *place.Place) *place.Place { return f.Places.Word(p, owner) })
}

func (c *modelCall) assign(to model.Expr, v operand) {
	switch to := to.(type) {
	case model.Result:
		c.result.value = c.result.value.or(v.value)
	case model.Var:
		if c.vars == nil {
			c.vars = map[string]operand{}
		}
		v.value = v.value.or(c.vars[to.Name].value)
		c.vars[to.Name] = v
	default:
		if at, ok := c.location(to); ok && (at.typ == nil || at.typ.IsPointer()) {
			c.store(at.value, v.value)
		} else if ok {
			c.frame.access(at.value, true, Use{Span: &c.call.Span})
		}
	}
}

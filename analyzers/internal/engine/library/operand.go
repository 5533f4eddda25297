package library

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// operands evaluates the expressions of a model for one call.
type operands struct {
	*Library
	call   *machine.Call
	api    *model.API
	layer  *model.API // may be nil
	result sym.Value
	vars   map[string]operand
}

// operand is the value of a model's expression.
type operand struct {
	value sym.Value
	typ   *ir.Type          // may be nil
	from  *machine.Argument // that it was derived from, or nil
}

// word is the type of a model's own numbers in memory.
var word = &ir.Type{Kind: ir.Int, Size: memory.PointerSize}

// flag is the type of a model's own bytes in memory.
var flag = &ir.Type{Kind: ir.Int, Size: 1}

func pointerTo(t *ir.Type) *ir.Type {
	return &ir.Type{Kind: ir.Pointer, Size: memory.PointerSize, Elem: t}
}

func (c *operands) value(s *machine.State, e model.Expr) sym.Value { return c.eval(s, e).value }

// optional returns nil for an operand that is absent.
func (c *operands) optional(s *machine.State, e model.Expr) sym.Value {
	if e == nil {
		return nil
	}
	return c.value(s, e)
}

// condition evaluates a model's condition, which is true if e is nil. It is also taken to hold if it rests
// on what is lost or changes from pass to pass, since the program's own tests of that prove nothing either.
func (c *operands) condition(s *machine.State, e model.Expr) sym.Value {
	if e == nil {
		return c.One
	}
	cond := sym.Truth(c.value(s, e))
	if answer := s.Facts.Decide(cond); answer != sym.Unknown || cond.Is(sym.Havoc|sym.Passing|sym.Varying) {
		return c.Bool(answer != sym.No)
	}
	sym.Grant(cond)
	return cond
}

func (c *operands) setVar(name string, v operand) {
	if c.vars == nil {
		c.vars = map[string]operand{}
	}
	c.vars[name] = v
}

func (c *operands) originOf(pointer operand) machine.Origin {
	if pointer.from == nil || !pointer.from.Span.IsValid() {
		return machine.Origin{Span: c.call.Span}
	}
	return machine.Origin{Span: pointer.from.Span, Addr: pointer.from.Expr}
}

func (c *operands) argument(i int) operand {
	if i < 0 || i >= len(c.call.Args) {
		return operand{value: c.Zero}
	}
	arg := &c.call.Args[i]
	if arg.Type != nil && !arg.Type.IsScalar() {
		return operand{arg.Value, pointerTo(arg.Type), arg}
	}
	return operand{arg.Value, arg.Type, arg}
}

func (c *operands) eval(s *machine.State, e model.Expr) operand {
	switch e := e.(type) {
	case model.Number:
		return operand{value: c.Int(e.Value)}
	case model.This:
		return c.argument(0)
	case model.Arg:
		if e.Index < 0 {
			return c.argument(len(c.call.Args) + e.Index)
		} else if c.call.Callee.Method {
			return c.argument(e.Index + 1)
		}
		return c.argument(e.Index)
	case model.Result:
		return c.resultOperand()
	case model.Var:
		if _, ok := c.vars[e.Name]; !ok {
			c.setVar(e.Name, operand{value: c.Unknown(nil)})
		}
		return c.vars[e.Name]
	case model.Binary:
		return c.binary(s, e)
	}
	if at, ok := c.location(s, e); ok {
		if at.typ != nil && !at.typ.IsScalar() {
			return operand{at.value, pointerTo(at.typ), at.from}
		}
		from := c.originOf(at.operand)
		from.Possible = at.internal && c.Kernel == nil
		return operand{c.Data.Load(s, at.value, at.storedType(), from), at.typ, at.from}
	}
	if call, ok := e.(model.Call); ok {
		return c.builtin(s, call)
	}
	return operand{value: c.Unknown(nil)}
}

func (c *operands) resultOperand() operand {
	if c.call.Dest != nil {
		return operand{value: c.call.Dest, typ: pointerTo(c.call.Result)}
	}
	if c.result == nil {
		if c.result = c.Unknown(c.call.Result); c.call.Result.IsPointer() {
			c.Heap.Explain(c.result, c.call.Loss(event.Modelled))
			c.Heap.At(c.result.Base()).InLibrary = true
		} else if c.api != nil && c.api.ReturnsStatus {
			c.result.Atom().Status = true
		}
	}
	return operand{value: c.result, typ: c.call.Result}
}

func (c *operands) binary(s *machine.State, e model.Binary) operand {
	x := c.eval(s, e.X)
	if e.Op == ir.And && x.value == c.Zero || e.Op == ir.Or && x.value == c.One {
		return x
	}
	y := c.eval(s, e.Y)
	if e.Op.IsComparison() && x.typ.IsFloat() {
		return operand{value: c.ApplyFloat(e.Op, x.value, y.value)}
	}
	x.value = sym.Apply(e.Op, x.value, y.value)
	if e.Op != ir.Add && e.Op != ir.Sub {
		x.typ = nil
	}
	return x
}

// location is the address of a place in memory, with the type of what is there.
type location struct {
	operand
	// internal says that it is a model's own word, and number that it is not an object's first.
	internal, number bool
}

// storedType returns the type to load or store, which is nil for a pointer. An untyped word counts as a
// pointer only if it is an object's first.
func (at location) storedType() *ir.Type {
	if at.typ == nil && at.number {
		return word
	}
	return at.typ
}

func (c *operands) location(s *machine.State, e model.Expr) (at location, ok bool) {
	switch e := e.(type) {
	case model.Deref:
		at.operand = c.eval(s, e.Pointer)
		if at.typ = at.typ.Pointee(); at.typ != nil && !at.typ.IsScalar() {
			at.typ = nil
		}
	case model.Element:
		at.operand = c.eval(s, e.Pointer)
		if at.typ = at.typ.Pointee(); at.typ != nil && at.typ.Kind == ir.Void {
			at.typ = nil
		}
		at.value = at.value.Add(c.value(s, e.Index).Times(memory.ScalarSize(at.typ)))
	case model.Field:
		at.operand = c.eval(s, e.Pointer)
		t := at.typ.Pointee()
		if t == nil || t.Record == nil {
			return at, false
		}
		i := slices.IndexFunc(t.Record.Fields, func(f ir.Field) bool { return f.Name == e.Name })
		if i < 0 {
			return at, false
		}
		at.value, at.typ = at.value.Plus(t.Record.Fields[i].Offset), t.Record.Fields[i].Type
	case model.Call:
		switch e.Builtin {
		case model.Slot:
			index := c.value(s, e.Args[1])
			at = location{c.eval(s, e.Args[0]), true, index != c.Zero}
			if !at.number {
				c.Seeds.Word(at.value, flow.RecordAt(at.typ))
			}
			at.value, at.typ = at.value.Add(index.Times(memory.PointerSize)), nil
		case model.QueueIn:
			at = location{c.eval(s, e.Args[0]), true, true}
			if o, _ := s.Resolve(at.value); o != nil {
				o.HoldsQueueOf = c.api
			}
			at.value, at.typ = at.value.Plus(memory.QueueOffset), nil
		case model.Setting:
			at = location{operand{value: c.Heap.Setting(e.Args[0].(model.Var).Name).Address()}, true, true}
		case model.Byte:
			at = location{c.eval(s, e.Args[0]), true, true}
			at.typ = flag
		case model.State:
			at = location{operand{value: c.state(e.Args[0].(model.Var).Name).Address()}, true, true}
		default:
			return at, false
		}
	default:
		return at, false
	}
	return at, true
}

// state returns the object in which the models keep something by a name, for the whole run.
func (c *operands) state(name string) *memory.Object {
	return c.Heap.Hidden(ir.ID(name), event.Storage{Class: event.Static}, memory.Managed)
}

// assign sets a place, and returns its address if it has one.
func (c *operands) assign(s *machine.State, place model.Expr, v sym.Value) sym.Value {
	switch place := place.(type) {
	case model.Result:
		c.result = v
		return nil
	case model.Var:
		c.setVar(place.Name, operand{value: v})
		return nil
	case model.Call:
		switch place.Builtin {
		case model.DefaultDevice:
			s.DefaultDevice = v
			return nil
		case model.Attribute:
			c.setAttribute(s, c.value(s, place.Args[0]), place.Args[1].(model.Var).Name, v)
			return nil
		}
	}
	at, ok := c.location(s, place)
	if !ok || at.value.IsConst() {
		return nil
	}
	c.Data.Store(s, at.value, v, at.storedType(), c.originOf(at.operand))
	return at.value
}

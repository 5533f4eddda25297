package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// operand is the value of a model's expression.
type operand struct {
	value value
	typ   *ir.Type  // may be nil
	from  *argument // that it was derived from, or nil
}

func (m *modelCall) value(s *state, e model.Expr) value { return m.eval(s, e).value }

func (m *modelCall) setVar(name string, v operand) {
	if m.vars == nil {
		m.vars = map[string]operand{}
	}
	m.vars[name] = v
}

func (m *modelCall) argument(i int) operand {
	if i < 0 || i >= len(m.args) {
		return operand{value: m.Zero}
	}
	arg := &m.args[i]
	if arg.typ != nil && !arg.typ.IsScalar() {
		return operand{arg.value, &ir.Type{Kind: ir.Pointer, Size: pointerSize, Elem: arg.typ}, arg}
	}
	return operand{arg.value, arg.typ, arg}
}

func (m *modelCall) eval(s *state, e model.Expr) operand {
	switch e := e.(type) {
	case model.Number:
		return operand{value: m.Int(e.Value)}
	case model.This:
		return m.argument(0)
	case model.Arg:
		if e.Index < 0 {
			return m.argument(len(m.args) + e.Index)
		} else if m.callee.Method {
			return m.argument(e.Index + 1)
		}
		return m.argument(e.Index)
	case model.Result:
		if m.dest != nil {
			return operand{value: m.dest, typ: &ir.Type{Kind: ir.Pointer, Size: pointerSize, Elem: m.resultType}}
		}
		if m.result == nil {
			m.result = m.unknown(m.resultType)
		}
		return operand{value: m.result, typ: m.resultType}
	case model.Var:
		if _, ok := m.vars[e.Name]; !ok {
			m.setVar(e.Name, operand{value: m.unknown(nil)})
		}
		return m.vars[e.Name]
	case model.Binary:
		return m.binary(s, e)
	}
	if at, ok := m.location(s, e); ok {
		if at.typ != nil && !at.typ.IsScalar() {
			return operand{at.value, &ir.Type{Kind: ir.Pointer, Size: pointerSize, Elem: at.typ}, at.from}
		}
		return operand{m.loadAt(s, at), at.typ, at.from}
	}
	if call, ok := e.(model.Call); ok {
		return m.builtin(s, call)
	}
	return operand{value: m.unknown(nil)}
}

// loadAt reads a place. An untyped word is a pointer if it is an object's first, and else a number.
func (m *modelCall) loadAt(s *state, at location) value {
	t := at.typ
	if t == nil && at.number {
		t = &ir.Type{Kind: ir.Int, Size: pointerSize}
	}
	from := m.originOf(at.operand)
	from.possible = at.internal && m.kernel == nil
	return m.load(s, at.value, t, from)
}

func (m *modelCall) binary(s *state, e model.Binary) operand {
	x := m.eval(s, e.X)
	if e.Op == ir.And && x.value == m.Zero || e.Op == ir.Or && x.value == m.One {
		return x
	}
	y := m.eval(s, e.Y)
	if e.Op.IsComparison() && x.typ != nil && x.typ.Kind == ir.Float {
		return operand{value: m.applyFloat(e.Op, x.value, y.value)}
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
	// internal says that it is a model's own word, and number that it is not the first.
	internal, number bool
}

func (m *modelCall) location(s *state, e model.Expr) (at location, ok bool) {
	switch e := e.(type) {
	case model.Deref:
		at.operand = m.eval(s, e.Pointer)
		if at.typ = at.typ.Pointee(); at.typ != nil && !at.typ.IsScalar() {
			at.typ = nil
		}
	case model.Element:
		at.operand = m.eval(s, e.Pointer)
		if at.typ = at.typ.Pointee(); at.typ != nil && at.typ.Kind == ir.Void {
			at.typ = nil
		}
		at.value = at.value.Add(m.value(s, e.Index).Times(scalarSize(at.typ)))
	case model.Field:
		at.operand = m.eval(s, e.Pointer)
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
			index := m.value(s, e.Args[1])
			at = location{m.eval(s, e.Args[0]), true, index != m.Zero}
			at.value, at.typ = at.value.Add(index.Times(pointerSize)), nil
		case model.State:
			at = location{operand{value: m.stateObject(e.Args[0].(model.Var).Name).address()}, true, true}
		default:
			return at, false
		}
	default:
		return at, false
	}
	return at, true
}

func (x *machine) stateObject(name string) *object {
	return x.namedObject(objectName{ir.ID(name), stateName}, func(o *object) { o.Class, o.memory = event.Static, model.ManagedMemory })
}

// assign sets a place, and returns its address if it has one.
func (m *modelCall) assign(s *state, place model.Expr, v value) value {
	switch place := place.(type) {
	case model.Result:
		m.result = v
		return nil
	case model.Var:
		m.setVar(place.Name, operand{value: v})
		return nil
	case model.Call:
		if place.Builtin == model.DefaultDevice {
			s.defaultDevice = v
			return nil
		}
	}
	at, ok := m.location(s, place)
	if !ok || at.value.IsConst() {
		return nil
	}
	t, from := at.typ, m.originOf(at.operand)
	if t == nil && at.number {
		t = &ir.Type{Kind: ir.Int, Size: pointerSize}
	}
	m.store(s, at.value, v, t, from)
	return at.value
}

func (m *modelCall) builtin(s *state, call model.Call) operand {
	arg := func(i int) value { return m.value(s, call.Args[i]) }
	switch call.Builtin {
	case model.Choose:
		cond := sym.Truth(arg(0))
		switch s.facts.Decide(cond) {
		case sym.Yes:
			return m.eval(s, call.Args[1])
		case sym.No:
			return m.eval(s, call.Args[2])
		case sym.Unknown:
		}
		chosen, other := m.eval(s, call.Args[1]), m.eval(s, call.Args[2])
		if chosen.from == nil {
			chosen.from, chosen.typ = other.from, other.typ
		}
		chosen.value = sym.Choose(cond, chosen.value, other.value)
		return chosen
	case model.SizeOf:
		t := m.eval(s, call.Args[0]).typ.Pointee()
		if t != nil && t.Kind == ir.Void {
			return operand{value: m.One}
		} else if size := m.sizeOf(t); size != nil {
			return operand{value: size}
		}
		return operand{value: m.unknown(nil)}
	default:
		return operand{value: m.numericBuiltin(s, call, arg)}
	}
}

func (m *modelCall) numericBuiltin(s *state, call model.Call, arg func(int) value) value {
	switch call.Builtin {
	case model.Min, model.Max:
		a, b := arg(0), arg(1)
		if call.Builtin == model.Max && b.IsConst() && a.Atom() != nil && m.isPure(call.Args[0]) {
			a.Atom().Lo = b
			return a
		}
		if call.Builtin == model.Max {
			return sym.Choose(sym.Compare(ir.Lt, a, b), b, a)
		}
		return sym.Choose(sym.Compare(ir.Lt, b, a), b, a)
	case model.Between:
		a := m.symbol(numberRole, m.varying())
		// A bound near the end of the integers would overflow in a proof.
		if a.Lo, a.Hi = arg(0), arg(1); a.Hi.IsConst() && a.Hi.Const > 1<<32 {
			a.Hi = nil
		}
		return a.Value
	case model.Pure:
		key := unknownKey{origin: m.stateObject(m.callee.Name).address(), offset: m.Zero}
		for i := range call.Args {
			key.offset = key.offset.Times(1021).Add(arg(i))
		}
		return m.unknownAt(key, sym.Symbol, 0)
	case model.Known:
		return m.boolean(s.facts.Simplify(arg(0)).IsConst())
	case model.Names:
		o, _ := m.resolve(s, arg(0))
		return m.boolean(o != nil && o.global != nil && o.Name == call.Args[1].(model.Var).Name)
	case model.BlockSize:
		if o, offset := m.resolve(s, arg(0)); o != nil && m.content(s, o) != nil && m.content(s, o).size != nil {
			return m.content(s, o).size.Sub(offset)
		}
	default:
		return m.runtimeBuiltin(s, call, arg)
	}
	return m.unknown(nil)
}

func (m *modelCall) isPure(e model.Expr) bool {
	call, ok := e.(model.Call)
	return ok && call.Builtin == model.Pure
}

func (m *modelCall) runtimeBuiltin(s *state, call model.Call, arg func(int) value) value {
	switch call.Builtin {
	case model.DefaultDevice:
		return s.defaultDevice
	case model.InitialDevice:
		return m.deviceCount
	case model.CurrentDevice:
		if m.kernel != nil {
			return m.kernel.device
		}
		return m.deviceCount
	case model.OnDevice:
		return m.boolean(m.kernel != nil)
	case model.IsPresent:
		return m.isPresent(s, arg(0), arg(1))
	case model.MappedPointer:
		return m.mappedPointer(s, arg(0), arg(1))
	case model.ThreadNumber:
		return m.threadIndex("thread")
	case model.TeamNumber:
		return m.threadIndex("team")
	case model.ThreadCount:
		return m.threadTotal("thread")
	case model.TeamCount:
		return m.threadTotal("team")
	default:
		return m.unknown(nil)
	}
}

func (x *machine) mappedPointer(s *state, pointer, device value) value {
	switch x.isPresent(s, pointer, device) {
	case x.Zero:
		return x.Zero
	case x.One:
		if x.isHost(s, device) {
			return pointer
		}
		return x.translate(s, pointer, device)
	}
	x.escape(s, pointer)
	result := x.symbol(pointerRole, sym.Havoc)
	x.objectAt(result).translatedUnseen = true
	return result.Value
}

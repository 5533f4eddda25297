package library

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

func (c *operands) builtin(s *machine.State, call model.Call) operand {
	arg := func(i int) sym.Value { return c.value(s, call.Args[i]) }
	switch call.Builtin {
	case model.Choose:
		cond := sym.Truth(arg(0))
		switch s.Facts.Decide(cond) {
		case sym.Yes:
			return c.eval(s, call.Args[1])
		case sym.No:
			return c.eval(s, call.Args[2])
		case sym.Unknown:
		}
		chosen, other := c.eval(s, call.Args[1]), c.eval(s, call.Args[2])
		if chosen.from == nil {
			chosen.from, chosen.typ = other.from, other.typ
		}
		chosen.value = sym.Choose(cond, chosen.value, other.value)
		return chosen
	case model.Typed:
		pointer := c.eval(s, call.Args[0])
		class, k := flow.RecordAt(c.eval(s, call.Args[1]).typ), s.Facts.Simplify(arg(2))
		if pointer.typ = nil; class != nil && k.IsConst() && k.Const >= 0 && k.Const < int64(len(class.TemplateArgs)) {
			pointer.typ = pointerTo(class.TemplateArgs[k.Const])
		}
		return pointer
	case model.SizeOf:
		t := c.eval(s, call.Args[0]).typ.Pointee()
		if t != nil && t.Kind == ir.Void {
			return operand{value: c.One}
		} else if size := c.SizeOf(t); size != nil {
			return operand{value: size}
		}
		return operand{value: c.Unknown(nil)}
	default:
		return operand{value: c.numericBuiltin(s, call, arg)}
	}
}

func (c *operands) numericBuiltin(s *machine.State, call model.Call, arg func(int) sym.Value) sym.Value {
	switch call.Builtin {
	case model.Min:
		a, b := arg(0), arg(1)
		return sym.Choose(sym.Compare(ir.Lt, b, a), b, a)
	case model.Max:
		a, b := arg(0), arg(1)
		if b.IsConst() && isLastingUnknown(call.Args[0], a) && cmp.Or(a.Atom().Lo, b) == b {
			// The model says that it is never less, on any path.
			a.Atom().Lo = b
			return a
		}
		return sym.Choose(sym.Compare(ir.Lt, a, b), b, a)
	case model.Between:
		a := c.Symbol(point.Number, c.Varying())
		// A bound near the end of the integers would overflow in a proof.
		if a.Lo, a.Hi = arg(0), arg(1); a.Hi.IsConst() && a.Hi.Const > 1<<32 {
			a.Hi = nil
		}
		return a.Value
	case model.Pure:
		arguments := make([]sym.Value, len(call.Args))
		for i := range arguments {
			arguments[i] = c.NameFloat(arg(i))
		}
		return c.resultOf(c.call.Callee.Name, c.call.Result.IsPointer(), arguments...)
	case model.TextOf:
		return c.textOf(s, arg(0))
	case model.Constructs:
		return c.Bool(c.call.Builds != nil)
	case model.Earlier:
		return c.NoteAppend(s, arg(0), arg(1))
	case model.PassOf:
		return cmp.Or(c.PassOf(s.Facts.Simplify(arg(0)), arg(1)), c.Int(-1))
	case model.Search:
		return c.search(s, arg(0), arg(1), arg(2), arg(3), arg(4))
	case model.Known:
		return c.Bool(s.Facts.Simplify(arg(0)).IsConst())
	case model.IsLiteral:
		o, _ := s.Resolve(arg(0))
		return c.Bool(o != nil && o.Constant != nil)
	case model.Names:
		o, _ := s.Resolve(arg(0))
		return c.Bool(o != nil && o.Global != nil && slices.Contains(call.Args[1:], model.Expr(model.Var{Name: o.Name})))
	case model.AddressOf:
		if g := c.shared.externals()[call.Args[0].(model.Var).Name]; g != nil {
			return c.Heap.Global(g).Address()
		}
		return c.Zero
	case model.LiesIn:
		return c.Bool(liesIn(s, arg(0), model.Memory(arg(1).Const)))
	case model.Attribute:
		return c.attribute(s, arg(0), call.Args[1].(model.Var).Name)
	case model.BlockSize:
		if o, offset := s.Resolve(arg(0)); o != nil && s.Content(o) != nil && s.Content(o).Size != nil {
			return s.Content(o).Size.Sub(offset)
		}
		return c.Unknown(nil)
	default:
		return c.runtimeBuiltin(s, call, arg)
	}
}

// isLastingUnknown reports whether an operand, whose value is v, is the same unknown on every path.
func isLastingUnknown(operand model.Expr, v sym.Value) bool {
	call, ok := operand.(model.Call)
	return ok && v.Atom() != nil && (call.Builtin == model.Pure || call.Builtin == model.Attribute && v.Atom().Kind == sym.Symbol)
}

// runtimeBuiltin answers the questions about devices and threads.
func (c *operands) runtimeBuiltin(s *machine.State, call model.Call, arg func(int) sym.Value) sym.Value {
	switch call.Builtin {
	case model.DefaultDevice:
		return s.DefaultDevice
	case model.NumberedQueue:
		return pending.NumberedQueue(s.QueueNumber(arg(0)))
	case model.DefaultQueue:
		return s.DefaultQueue
	case model.InitialDevice:
		return c.Platform.Count
	case model.CurrentDevice:
		if c.Kernel != nil {
			return c.Kernel.Device
		}
		return c.Platform.Count
	case model.OnDevice:
		return c.Bool(c.Kernel != nil)
	case model.InKernel:
		return c.Bool(c.IsOnDevice())
	case model.IsPresent:
		// The answer would change if the storage were mapped at another time.
		c.Accesses.MayUseAll(s, []sym.Value{arg(0)}, ledger.Reads)
		if answer := s.Devices().IsPresent(arg(0), arg(1)); answer != sym.Unknown {
			return c.Bool(answer == sym.Yes)
		}
		return c.NewBool(sym.Havoc | c.Varying())
	case model.MappedPointer:
		return c.mappedPointer(s, arg(0), arg(1))
	case model.GlobalID, model.LocalID, model.GroupID, model.GlobalSize, model.LocalSize:
		return c.askWorkItem(call.Builtin, s.Facts.Simplify(arg(0)))
	case model.ThreadNumber:
		return c.OwnNumber(machine.Threads)
	case model.TeamNumber:
		return c.OwnNumber(machine.Teams)
	case model.ThreadCount:
		return c.Count(machine.Threads)
	case model.TeamCount:
		return c.Count(machine.Teams)
	default:
		return c.Unknown(nil)
	}
}

func (c *operands) mappedPointer(s *machine.State, pointer, number sym.Value) sym.Value {
	switch tables := s.Devices(); tables.IsPresent(pointer, number) {
	case sym.No:
		return c.Zero
	case sym.Yes:
		if tables.IsHost(number) {
			return pointer
		}
		return tables.Translate(pointer, number)
	default:
		why := c.call.Loss(event.UnknownOverlap)
		if o, _ := s.Resolve(pointer); o != nil && !s.IsKnown(o) {
			why = s.WhyUnknown(o)
		}
		s.Escape(pointer, why)
		result := c.Symbol(point.Pointer, sym.Havoc)
		c.Heap.Explain(result.Value, why)
		tables.Update(c.Heap.At(result), func(u *device.Usage) { u.AddressStandsIn = true })
		return result.Value
	}
}

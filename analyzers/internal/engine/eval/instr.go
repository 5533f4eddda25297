package eval

import (
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Execute executes an instruction that is neither a call nor a directive.
func (x Evaluator) Execute(s *machine.State, instr ir.Instr) {
	buffer := func(addr ir.Expr, size sym.Value, at ir.Span) machine.Buffer {
		return machine.Buffer{Address: x.Eval(s, addr), Size: size, Origin: machine.Origin{Span: at, Addr: addr}}
	}
	switch instr := instr.(type) {
	case *ir.Begin:
		size := x.SizeOf(instr.Local.Type)
		if instr.Size != nil {
			size = x.Eval(s, instr.Size)
		}
		x.Storage.Begin(s, x.Variables.Local(instr.Local), size)
	case *ir.End:
		x.Storage.End(s, x.Variables.Local(instr.Local), effect.Death{How: event.ScopeEnd, At: instr.Span, Automatic: true})
	case *ir.Store:
		v := x.Eval(s, instr.Value)
		_, constant := instr.Value.(*ir.Const)
		x.Data.Store(s, x.Eval(s, instr.Addr), v, instr.Type, machine.Origin{Span: instr.Span, Addr: instr.Addr, StoresConstant: constant, Fill: x.fillOf(instr.Value, v)})
	case *ir.Copy:
		to, from := buffer(instr.Dst, x.SizeOf(instr.Type), instr.Span), buffer(instr.Src, x.SizeOf(instr.Type), instr.Span)
		from.Padded = true
		x.Data.Copy(s, to, from)
	case *ir.Fill:
		b := buffer(instr.Dst, nil, instr.Span)
		if b.Size = x.Eval(s, instr.Size); instr.Zero {
			x.Data.Clear(s, b, nil)
		} else {
			x.Data.Fill(s, b, x.Loss(event.ValueLimit))
		}
	case *ir.New:
		o := x.Storage.Allocate(s, event.Storage{Class: event.Heap, Born: instr.Span}, x.Eval(s, instr.Size))
		x.Data.Store(s, x.Eval(s, instr.Dest), o.Address(), nil, machine.Origin{Span: instr.Span, Addr: instr.Dest})
	case *ir.Delete:
		pointer := x.Eval(s, instr.Pointer)
		if o, _ := s.Resolve(pointer); o != nil && o.IsBlock() && o.Kind == memory.DeviceOnly && !s.HasEnded(o) && !x.IsOnDevice() {
			x.Accesses.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.FreedByHost, Consumer: "delete"}, instr.Span, ir.Spell(instr.Pointer))
		}
		x.Storage.Free(s, pointer, event.Freed, machine.Origin{Span: instr.Span, Addr: instr.Pointer})
	}
}

// fillOf returns the value of a stored expression if it is a number that each pass and thread stores.
func (x Evaluator) fillOf(e ir.Expr, v sym.Value) sym.Value {
	switch {
	case ir.IsZero(e):
		return x.Zero
	case v.Flags != 0 || v.Base() != nil || x.IsComputedFloat(v) || memory.IsUndefined(v):
		return nil
	}
	return v
}

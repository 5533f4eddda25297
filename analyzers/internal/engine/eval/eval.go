// Package eval gives the IR's expressions their values, and executes the instructions that neither
// call nor branch.
//
// A load or a store becomes the effect of that name. A variable's address is that of its private
// or device copy where a construct has rebound it.
package eval

import (
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Evaluator evaluates for one entry.
type Evaluator struct{ *effect.Set }

// Eval returns the value of an expression.
func (x Evaluator) Eval(s *machine.State, e ir.Expr) sym.Value {
	switch e := e.(type) {
	case *ir.Const:
		return x.Int(e.Value)
	case *ir.LocalAddr:
		return x.Variables.Current(memory.Binding{Address: x.Variables.Local(e.Local).Address()})
	case *ir.GlobalAddr:
		return x.GlobalAddress(s, e.Global)
	case *ir.Load:
		return x.load(s, e)
	case *ir.Member:
		whole := x.Eval(s, e.Base)
		x.Seeds.Member(whole, e)
		return x.Variables.Current(memory.Binding{Address: whole.Plus(e.Offset), Member: true})
	case *ir.Index:
		return x.Eval(s, e.Base).Add(x.Eval(s, e.Index).Mul(x.Eval(s, e.Step)))
	case *ir.Binary:
		if e.Float {
			return x.ApplyFloat(e.Op, x.Eval(s, e.X), x.Eval(s, e.Y))
		}
		a, b := x.Eval(s, e.X), x.Eval(s, e.Y)
		if x.Kernel != nil && b == x.Zero && e.Op.IsComparison() && a.Base() != nil {
			x.Kernel.Unportable[x.Heap.At(a.Base())] = event.TestedForNull
		}
		return sym.Apply(e.Op, a, b)
	case *ir.Convert:
		v := x.Eval(s, e.X)
		if x.IsComputedFloat(v) {
			v = x.Symbol(point.Number, v.Flags).Value
		} else {
			v = sym.Convert(v, e.To.IsFloat())
		}
		if a := v.Atom(); a != nil && !e.To.IsFloat() {
			a.FromFloat = true
		}
		return v
	case *ir.Literal:
		return x.literal(e)
	case *ir.FuncAddr:
		o := x.Heap.Function(e.Callee)
		o.AddressedForDevice = o.AddressedForDevice || x.Kernel != nil || x.Frame.IsInitialising()
		return o.Address()
	case *ir.VTable:
		return x.Heap.VTable(e.Class).Address()
	case *ir.InContext:
		return x.InContext(e.Context)
	case *ir.GridValue:
		axis := x.Axis(x.Int(int64(e.Dimension)))
		return [...]sym.Value{ir.ThreadIdx: axis.Local, ir.BlockIdx: axis.Group, ir.BlockDim: axis.LocalSize, ir.GridDim: axis.Groups}[e.Variable]
	case *ir.Unknown:
		return x.Lost(e.Type)
	}
	return x.Unknown(nil)
}

// Probe is Eval for the engine's own ends: what it reads is no access by the program.
func (x Evaluator) Probe(s *machine.State, e ir.Expr) sym.Value {
	defer func(quiet bool) { x.Quiet = quiet }(x.Quiet)
	x.Quiet = true
	return x.Eval(s, e)
}

func (x Evaluator) literal(e *ir.Literal) sym.Value {
	if !e.Type.IsFloat() {
		return x.Heap.Literal(e.Text).Address()
	}
	number, ok := e.Number()
	if !ok {
		return x.Unknown(nil)
	}
	return x.Float(number)
}

// InContext returns whether the code runs in a context, such as on a device.
func (x Evaluator) InContext(context ir.Context) sym.Value {
	switch context {
	case ir.OnHost:
		return x.Bool(x.Kernel == nil)
	case ir.OnDevice:
		return x.Bool(x.Kernel != nil)
	case ir.InDispatch:
		return x.Zero
	default:
		if x.Kernel != nil {
			// The choices only share out the same code in different ways, and any of them may be taken.
			return x.Symbol(point.Number, 0).Value
		}
		return x.Symbol(point.Number, sym.Havoc).Value
	}
}

func (x Evaluator) load(s *machine.State, e *ir.Load) sym.Value {
	if local, ok := e.Addr.(*ir.LocalAddr); ok && e.Type.Reference {
		// A reference is a name, and has no storage that a device could lack.
		return x.Variables.Current(memory.Binding{Address: s.ReadPointer(x.Variables.Local(local.Local), x.Zero)})
	}
	v := x.Data.Load(s, x.Eval(s, e.Addr), e.Type, machine.Origin{Span: e.Span, Addr: e.Addr})
	if a := v.Atom(); a != nil && a.Name == "" && a.Kind == sym.Symbol && e.Type.Kind == ir.Int && !a.Address {
		if _, element := e.Addr.(*ir.Index); !element {
			a.Name = ir.Spell(e.Addr)
		}
	}
	if a := v.Atom(); a != nil && e.Type.Enumerators != nil {
		a.OneOf(&e.Type.Enumerators)
	}
	if e.Type.Reference {
		return x.Variables.Current(memory.Binding{Address: v})
	}
	return v
}

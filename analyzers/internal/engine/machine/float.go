package machine

import (
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Floating-point numbers matter only where they decide a branch, as in "if (beta != 0)". So
// constants and variables are followed, and arithmetic and arrays, the bulk of a kernel, are not.

// ComputedFloat returns the value of all floating-point numbers that are computed from values with some flags.
func (m *Machine) ComputedFloat(from sym.Flags) sym.Value {
	if from&sym.Varying != 0 {
		return m.someVaryingFloat
	}
	return m.someFloat
}

// IsComputedFloat reports whether v came from ComputedFloat.
func (m *Machine) IsComputedFloat(v sym.Value) bool {
	return v == m.someFloat || v == m.someVaryingFloat
}

// NameFloat gives a computed number an identity, so that two tests of it agree. Others stay as they are.
func (m *Machine) NameFloat(v sym.Value) sym.Value {
	if v == m.someFloat || v == m.someVaryingFloat && m.Summary == nil {
		return m.Symbol(point.Number, v.Flags).Value
	}
	return v
}

// ApplyFloat returns a op b for floating-point numbers.
func (m *Machine) ApplyFloat(op ir.Op, a, b sym.Value) sym.Value {
	switch {
	case op == ir.Sub && (a == m.Zero || a == m.Float(0)) && b.Atom() != nil && b.Atom().Kind == sym.Float:
		return m.Float(-b.Atom().Number)
	case !op.IsComparison():
		return m.ComputedFloat(a.Flags | b.Flags)
	case m.IsComputedFloat(a) || m.IsComputedFloat(b):
		return m.NewBool((a.Flags | b.Flags) & sym.Varying)
	}
	return sym.CompareFloats(op, a, b)
}

package engine

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Floating-point numbers matter only where they decide a branch, as in "if (beta != 0)". So
// constants and variables are followed, and arithmetic and arrays, the bulk of a kernel, are not.

func (x *machine) computedFloat(from sym.Flags) value {
	if from&sym.Varying != 0 {
		return x.someVaryingFloat
	}
	return x.someFloat
}

func (x *machine) isComputedFloat(v value) bool { return v == x.someFloat || v == x.someVaryingFloat }

// nameFloat gives a computed number an identity, so that two tests of it agree.
func (x *machine) nameFloat(v value) value {
	if v == x.someFloat || v == x.someVaryingFloat && x.region == nil {
		return x.symbol(numberRole, v.Flags).Value
	}
	return v
}

func (x *machine) applyFloat(op ir.Op, a, b value) value {
	switch {
	case op == ir.Sub && (a == x.Zero || a == x.Float(0)) && b.Atom() != nil && b.Atom().Kind == sym.Float:
		return x.Float(-b.Atom().Number)
	case !op.IsComparison():
		return x.computedFloat(a.Flags | b.Flags)
	case x.isComputedFloat(a) || x.isComputedFloat(b):
		return x.NewBool((a.Flags | b.Flags) & sym.Varying)
	}
	return sym.CompareFloats(op, a, b)
}

func (x *machine) convert(v value, to *ir.Type) value {
	if x.isComputedFloat(v) {
		return x.symbol(numberRole, v.Flags).Value
	}
	return sym.Convert(v, to.IsFloat())
}

func (x *machine) hasComputedFloats(s *state, o *object) bool {
	c := x.content(s, o)
	return c != nil && c.computedFloats
}

func (x *machine) computeFloats(s *state, o *object) {
	for _, each := range with(o.aliases, o) {
		if !x.hasComputedFloats(s, each) {
			x.update(s, each, func(c *content) { c.computedFloats = true })
		}
	}
}

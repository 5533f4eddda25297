package sym

import "omplint/internal/ir"

// This file has C's operators, beyond the sums and products of polynomials.

// Apply returns x op y for integers and pointers.
func Apply(op ir.Op, x, y Value) Value {
	s := x.space
	shifts := y.IsConst() && y.Const >= 0 && y.Const < 63
	switch {
	case op.IsComparison():
		return Compare(op, x, y)
	case len(x.Terms)+len(y.Terms) > maxTerms:
	case op == ir.Add:
		return x.Add(y)
	case op == ir.Sub:
		return x.Sub(y)
	case op == ir.Mul:
		return x.Mul(y)
	case op == ir.Div:
		return x.Div(y)
	case op == ir.Rem:
		return x.Rem(y)
	case op == ir.Shl && shifts:
		return x.Times(1 << y.Const)
	case op == ir.Shr && shifts && x.IsConst():
		return s.Int(x.Const >> y.Const)
	case op == ir.Shr && shifts:
		return x.Div(s.Int(1 << y.Const))
	case op == ir.And || op == ir.Or || op == ir.Xor:
		return bitwise(op, x, y)
	}
	return s.operation(op, x, y).Value
}

// Div returns v / w, taking both to be positive unless they are constants.
func (v *Poly) Div(w Value) Value {
	s := v.space
	if v.IsConst() && w.IsConst() && w.Const != 0 {
		return s.Int(v.Const / w.Const)
	}
	if quotient, ok := v.Exact(w); ok {
		return quotient
	}
	if quotient, ok := v.Plus(-v.Const).Exact(w); ok && w.IsConst() && w.Const > 0 {
		return quotient.Plus(floorDiv(v.Const, w.Const))
	}
	if quotient, ok := v.Plus(1).Exact(w); ok && !w.IsConst() {
		return quotient.Plus(-1)
	}
	return s.operation(ir.Div, v, w).Value
}

// Rem returns v % w, taking both to be positive unless they are constants.
func (v *Poly) Rem(w Value) Value {
	s := v.space
	if v.IsConst() && w.IsConst() && w.Const != 0 {
		return s.Int(v.Const % w.Const)
	}
	if w.IsConst() && w.Const > 0 {
		v = v.reduce(w.Const)
		if v.IsConst() {
			return v
		}
		if w.Const == 2 && v.Const == 1 {
			return s.One.Sub(v.Plus(-1).Rem(w))
		}
	}
	a := s.operation(ir.Rem, v, w)
	a.Lo, a.Hi = s.Zero, w.Plus(-1)
	return a.Value
}

func (v *Poly) reduce(modulus int64) Value {
	if modulus == 2 {
		v = v.Replace(func(a *Atom) Value {
			if a.Odd {
				a.ParityMatters = true
				return v.space.One
			}
			return a.Value
		})
	}
	var terms []Term
	for _, t := range v.Terms {
		if t.Coef -= floorDiv(t.Coef, modulus) * modulus; t.Coef != 0 {
			terms = append(terms, t)
		}
	}
	return v.space.intern(v.Const-floorDiv(v.Const, modulus)*modulus, terms)
}

func floorDiv(a, b int64) int64 {
	if a%b < 0 {
		return a/b - 1
	}
	return a / b
}

func bitwise(op ir.Op, x, y Value) Value {
	s := x.space
	if x.IsConst() {
		x, y = y, x
	}
	switch both := x.IsBool() && y.IsBool(); {
	case x.IsConst() && op == ir.And:
		return s.Int(x.Const & y.Const)
	case x.IsConst() && op == ir.Or:
		return s.Int(x.Const | y.Const)
	case x.IsConst():
		return s.Int(x.Const ^ y.Const)
	case both && op == ir.And:
		return And(x, y)
	case op == ir.And && x.mayBeCleared():
		return x.Atom().masked(y)
	case op == ir.And && y.mayBeCleared():
		return y.Atom().masked(x)
	case both && op == ir.Or:
		return Or(x, y)
	case both:
		return Choose(x, Not(y), y)
	case y == s.Zero && op != ir.And:
		return x
	case op == ir.And && y.IsConst() && y.Const < 0 && x.Base() != nil:
		// An address that is rounded down stays in its block.
		return x.Sub(bitwise(op, x, s.Int(^y.Const)))
	case op == ir.And && y.IsConst() && y.Const >= 0 && y.Const&(y.Const+1) == 0 && y.Const < 1<<31-1:
		return x.Rem(y.Plus(1))
	}
	a := s.operation(op, x, y)
	if op == ir.And && y.IsConst() && y.Const > 0 {
		a.Lo, a.Hi = s.Zero, y
	}
	return a.Value
}

// mayBeCleared reports whether v is 0 on some of the paths that were joined, as the result of a function that can fail is.
func (v *Poly) mayBeCleared() bool {
	a := v.Atom()
	return a != nil && a.Kind == Choice && !a.Address && (a.X == v.space.Zero || a.Y == v.space.Zero || a.X.mayBeCleared() || a.Y.mayBeCleared())
}

// masked moves "&" into a choice, so that "ok &= f()" keeps its tie to the branch on which f failed.
func (a *Atom) masked(mask Value) Value {
	return Choose(a.If, bitwise(ir.And, a.X, mask), bitwise(ir.And, a.Y, mask))
}

// CompareFloats returns the condition x op y for floating-point numbers.
func CompareFloats(op ir.Op, x, y Value) Value {
	s := x.space
	a, b := x.Atom(), y.Atom()
	constant := a != nil && b != nil && a.Kind == Float && b.Kind == Float
	switch {
	case constant:
		order := int64(0)
		if a.Number < b.Number {
			order = -1
		} else if a.Number > b.Number {
			order = 1
		}
		return Compare(op, s.Int(order), s.Zero)
	case op == ir.Ne:
		return Not(CompareFloats(ir.Eq, x, y))
	case op == ir.Ge:
		return Not(CompareFloats(ir.Lt, x, y))
	case op == ir.Le:
		return Not(CompareFloats(ir.Lt, y, x))
	case op == ir.Gt:
		return CompareFloats(ir.Lt, y, x)
	}
	result := s.compound(operation{kind: Symbol, op: op, x: x, y: y})
	result.Bool, result.Lo, result.Hi = true, s.Zero, s.One
	return result.Value
}

// Convert returns v as a floating-point number, or else as an integer.
func Convert(v Value, toFloat bool) Value {
	a := v.Atom()
	switch {
	case toFloat && v.IsConst():
		return v.space.Float(float64(v.Const))
	case !toFloat && a != nil && a.Kind == Float:
		return v.space.Int(int64(a.Number))
	}
	return v.space.compound(operation{kind: Symbol, x: v}).Value
}

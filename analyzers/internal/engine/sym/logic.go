package sym

import "omplint/internal/ir"

// A condition is 0, 1, a Bool atom, or 1 minus such an atom. Conditions that combine others are
// ordered decision diagrams of Choice atoms, so that "a and b" or "not (a and b)" becomes 1.

// literal takes a condition that is not constant apart.
func (v *Poly) literal() (a *Atom, holds bool) {
	if len(v.Terms) != 1 || len(v.Terms[0].Atoms) != 1 || !v.Terms[0].Atoms[0].Bool {
		return nil, false
	}
	t := v.Terms[0]
	if t.Coef == 1 && v.Const == 0 || t.Coef == -1 && v.Const == 1 {
		return t.Atoms[0], t.Coef == 1
	}
	return nil, false
}

// IsBool reports whether v is a condition.
func (v *Poly) IsBool() bool {
	a, _ := v.literal()
	return a != nil || v == v.space.Zero || v == v.space.One
}

// Truth returns the condition v != 0.
func Truth(v Value) Value {
	if v.IsBool() {
		return v
	}
	return Not(isZero(v))
}

// Not negates a condition.
func Not(c Value) Value { return c.space.One.Sub(c) }

// And joins two conditions.
func And(c, d Value) Value { return Choose(c, d, c.space.Zero) }

// Or joins two conditions.
func Or(c, d Value) Value { return Choose(c, c.space.One, d) }

// Compare returns the condition x op y.
func Compare(op ir.Op, x, y Value) Value {
	d := x.Sub(y)
	switch op {
	case ir.Eq:
		return isZero(d)
	case ir.Ne:
		return Not(isZero(d))
	case ir.Ge:
		return isNatural(d)
	case ir.Gt:
		return isNatural(d.Plus(-1))
	case ir.Lt:
		return Not(isNatural(d))
	}
	return Not(isNatural(d.Plus(-1)))
}

func isZero(d Value) Value {
	s := d.space
	if d.IsConst() {
		return s.Bool(d.Const == 0)
	}
	if split := distribute(d, isZero); split != nil {
		return split
	}
	// Storage is not at address 0, so a pointer that one path has set is null just if the other was taken.
	if a := d.Atom(); a != nil && a.Address && a.Lo != nil {
		return s.Zero
	}
	// A handle that one path has made is compared with the object that stands for none.
	if a := d.Newest(func(a *Atom) bool { return a.Kind == Choice && a.MayBeHandle() }); a != nil && len(d.Terms) == 2 {
		if factor, rest, ok := d.Linear(a); ok && factor.IsConst() {
			return Choose(a.If, isZero(a.X.Mul(factor).Add(rest)), isZero(a.Y.Mul(factor).Add(rest)))
		}
	}
	divisor := d.content()
	if d.Terms[0].Coef < 0 {
		divisor = -divisor
	}
	d, ok := d.Exact(s.Int(divisor))
	if !ok {
		return s.Zero
	}
	if a := d.Plus(-d.Const).Atom(); a != nil && a.Lo == s.Zero && a.Hi == s.One {
		// One atom must serve for both "x == 0" and "x == 1".
		return And(isNatural(d), isNatural(d.Times(-1)))
	}
	return s.test(ir.Eq, d)
}

func isNatural(d Value) Value {
	s := d.space
	if d.IsConst() {
		return s.Bool(d.Const >= 0)
	}
	if split := distribute(d, isNatural); split != nil {
		return split
	}
	if d.Terms[0].Coef < 0 {
		return Not(isNatural(d.Times(-1).Plus(-1)))
	}
	d = d.Div(s.Int(d.content()))
	if a := d.Plus(-d.Const).Atom(); a != nil && a.Lo == s.Zero && a.Hi == s.One && d.Const != -1 {
		return s.Bool(d.Const >= 0)
	}
	return s.test(ir.Ge, d)
}

func (s *Space) test(op ir.Op, d Value) Value {
	a := s.compound(operation{kind: Test, op: op, x: d})
	a.Bool, a.Lo, a.Hi = true, s.Zero, s.One
	return a.Value
}

// content returns the greatest common divisor of the terms' coefficients.
func (v *Poly) content() int64 { return max(Period(v, nil, nil), 1) }

// distribute moves a test into a choice, so that a flag keeps its tie to the branch that set it.
func distribute(d Value, test func(Value) Value) Value {
	if len(d.Terms) != 1 || len(d.Terms[0].Atoms) != 1 {
		return nil
	}
	a := d.Terms[0].Atoms[0]
	arm := func(v Value) Value { return test(v.Times(d.Terms[0].Coef).Plus(d.Const)) }
	switch {
	case a.Bool:
		return Choose(a.Value, arm(d.space.One), arm(d.space.Zero))
	case a.Kind == Choice:
		return Choose(a.If, arm(a.X), arm(a.Y))
	}
	return nil
}

// Choose returns x where the condition holds and y where it does not. What grows too intricate
// becomes Havoc.
func Choose(cond, x, y Value) Value {
	s := cond.space
	switch {
	case cond == s.One || x == y:
		return x
	case cond == s.Zero:
		return y
	case x == s.One && y == s.Zero:
		return cond
	case x == s.Zero && y == s.One:
		return Not(cond)
	}
	key := [3]Value{cond, x, y}
	result := s.choices[key]
	if result == nil {
		result = choose(cond, x, y)
		s.choices[key] = result
	}
	return result
}

func choose(cond, x, y Value) Value {
	s := cond.space
	flags, logical := cond.Flags|x.Flags|y.Flags, x.IsBool() && y.IsBool()
	if !logical {
		if base := x.Base(); base != nil && base == y.Base() {
			return base.Value.Add(Choose(cond, x.Sub(base.Value), y.Sub(base.Value)))
		}
		a := s.compound(operation{kind: Choice, cond: cond, x: x, y: y})
		if a.depth > maxDepth {
			a = s.NewAtom(Symbol, flags|Havoc)
		}
		a.Address = x.Base() != nil || y.Base() != nil
		return a.Value
	}
	first := older(cond.firstTest(), older(x.firstTest(), y.firstTest()))
	then := Choose(cond.given(first, true), x.given(first, true), y.given(first, true))
	otherwise := Choose(cond.given(first, false), x.given(first, false), y.given(first, false))
	if then == otherwise || then.IsConst() && otherwise.IsConst() {
		return Choose(first.Value, then, otherwise)
	}
	// The diagram's "then" arm is never negated, so that each function has one form.
	_, holds := then.literal()
	negated := !holds && then != s.One
	if negated {
		then, otherwise = Not(then), Not(otherwise)
	}
	a := s.compound(operation{kind: Choice, cond: first.Value, x: then, y: otherwise})
	a.Bool, a.Lo, a.Hi = true, s.Zero, s.One
	switch {
	case a.depth > maxDepth:
		return s.NewBool(flags | Havoc)
	case negated:
		return Not(a.Value)
	}
	return a.Value
}

func older(a, b *Atom) *Atom {
	if a == nil || b != nil && b.ID < a.ID {
		return b
	}
	return a
}

// firstTest returns the atom at the root of a condition's diagram, or nil for a constant.
func (v *Poly) firstTest() *Atom {
	a, _ := v.literal()
	if a != nil && a.Kind == Choice {
		return a.If.Atom()
	}
	return a
}

// given returns a condition's branch for one outcome of a test that is not below its root.
func (v *Poly) given(test *Atom, outcome bool) Value {
	if v.firstTest() != test {
		return v
	}
	a, holds := v.literal()
	arm := v.space.Bool(outcome)
	if a.Kind == Choice && outcome {
		arm = a.X
	} else if a.Kind == Choice {
		arm = a.Y
	}
	if holds {
		return arm
	}
	return Not(arm)
}

// Conjuncts returns conditions that all hold exactly where c does.
func Conjuncts(c Value) []Value {
	test := c.firstTest()
	if test == nil {
		return nil
	}
	switch then, otherwise := c.given(test, true), c.given(test, false); c.space.Zero {
	case otherwise:
		return append(Conjuncts(then), test.Value)
	case then:
		return append(Conjuncts(otherwise), Not(test.Value))
	}
	return []Value{c}
}

// Inequality returns d if the condition c is d >= 0, and else nil.
func Inequality(c Value) Value {
	a, holds := c.literal()
	switch {
	case a == nil || a.Kind != Test || a.Op != ir.Ge:
		return nil
	case holds:
		return a.X
	}
	return a.X.Times(-1).Plus(-1)
}

// Disequality returns d if the condition c is d != 0, and else nil.
func Disequality(c Value) Value {
	if a, holds := c.literal(); a != nil && a.Kind == Test && a.Op == ir.Eq && !holds {
		return a.X
	}
	return nil
}

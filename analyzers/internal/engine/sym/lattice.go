package sym

import "slices"

// Lattice is runs of bytes that repeat along up to two axes, as the rows of a grid's interior do.
// The zero Lattice holds nothing.
type Lattice struct {
	origin, run Value
	axes        [2]axis
}

// axis is the steps from 0 to last of one counter.
type axis struct{ stride, last Value }

// Runs returns the lattice of count runs of some length, which lie a stride apart from an origin on.
func Runs(origin, run, stride, count Value) Lattice {
	return Lattice{origin: origin, run: run, axes: [2]axis{{stride, count.Plus(-1)}}}
}

// IsEmpty reports whether l is the zero Lattice.
func (l Lattice) IsEmpty() bool { return l.origin == nil }

// Samples returns where the first run starts, and the one that is a step further along each axis.
func (l Lattice) Samples() []Value {
	if l.IsEmpty() {
		return nil
	}
	next := l.origin
	for _, a := range l.axes {
		if a.stride != nil {
			next = next.Add(a.stride)
		}
	}
	return []Value{l.origin, next}
}

// Holds reports whether it can show that a byte is one of the lattice's.
func (f Facts) Holds(l Lattice, offset Value) bool {
	if l.IsEmpty() {
		return false
	}
	d := offset.Sub(l.origin)
	return f.reaches(d, l.run, l.axes[:]) || l.axes[1].stride != nil && f.reaches(d, l.run, []axis{l.axes[1], l.axes[0]})
}

// reaches looks for steps along the axes that leave less than a run of d.
func (f Facts) reaches(d, run Value, axes []axis) bool {
	zero := d.space.Zero
	if len(axes) == 0 || axes[0].stride == nil {
		return f.AtMost(zero, d) && f.Below(d, run)
	}
	a := axes[0]
	guess := d.roughQuotient(a.stride)
	return slices.ContainsFunc([]Value{guess, guess.Plus(-1)}, func(steps Value) bool {
		return f.AtMost(zero, steps) && f.AtMost(steps, a.last) && f.reaches(d.Sub(steps.Mul(a.stride)), run, axes[1:])
	})
}

// roughQuotient divides by the divisor's leading term and drops what is left over.
func (v *Poly) roughQuotient(divisor Value) Value {
	const maxTerms = 8
	s := v.space
	lead := Term{divisor.Const, &Product{}}
	for _, t := range divisor.Terms {
		if len(t.Atoms) > len(lead.Atoms) {
			lead = t
		}
	}
	if lead.Coef == 0 {
		return s.Zero
	}
	quotient := s.Zero
	if divisor.IsConst() {
		quotient = s.Int(v.Const / lead.Coef)
	}
	for range maxTerms {
		rest := v.Sub(quotient.Mul(divisor))
		i := slices.IndexFunc(rest.Terms, func(t Term) bool {
			_, divides := without(t.Atoms, lead.Atoms)
			return divides && t.Coef%lead.Coef == 0
		})
		if i < 0 {
			break
		}
		left, _ := without(rest.Terms[i].Atoms, lead.Atoms)
		quotient = quotient.Add(s.term(rest.Terms[i].Coef/lead.Coef, left))
	}
	return quotient
}

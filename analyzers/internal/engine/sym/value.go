// Package sym is the arithmetic of the abstract execution. A Value is a polynomial with integer
// coefficients over atoms: unknown numbers, addresses, and operations that do not simplify.
// Values are interned, so equal ones are the same pointer.
package sym

import (
	"cmp"
	"slices"

	"omplint/internal/ir"
)

// Value is an interned polynomial.
type Value = *Poly

// Poly is a constant plus terms.
type Poly struct {
	Const int64
	Terms []Term
	Flags Flags
	space *Space
}

// Term is a coefficient times a product of atoms.
type Term struct {
	Coef int64
	*Product
}

// Product is a list of atoms by rising ID.
type Product struct {
	Atoms []*Atom
	id    uint32
}

// Space owns values. Values of different spaces must not meet.
type Space struct {
	Zero, One Value

	small      [512]Poly
	polys      polyTable
	products   map[productKey]*Product
	operations map[operation]*Atom
	floats     map[float64]*Atom
	choices    map[[3]Value]Value
	decided    map[choiceQuestion]Answer
	lastID     uint32
	// kept counts the values that the last Shed left.
	kept int
}

type productKey struct {
	prefix *Product
	last   *Atom
}

// Larger polynomials are left as opaque operations.
const (
	maxTerms  = 32
	maxDegree = 6
)

// NewSpace returns an empty space.
func NewSpace() *Space {
	s := &Space{
		products:   map[productKey]*Product{},
		operations: map[operation]*Atom{},
		floats:     map[float64]*Atom{},
		choices:    map[[3]Value]Value{},
		decided:    map[choiceQuestion]Answer{},
	}
	for n := range s.small {
		s.small[n] = Poly{Const: int64(n), space: s}
	}
	s.Zero, s.One = s.Int(0), s.Int(1)
	return s
}

// Int returns a constant.
func (s *Space) Int(n int64) Value { return s.intern(n, nil) }

// Bool returns 1 or 0.
func (s *Space) Bool(holds bool) Value {
	if holds {
		return s.One
	}
	return s.Zero
}

// Now returns a number that no existing atom's ID reaches and that every later one's does.
func (s *Space) Now() uint32 { return s.lastID + 1 }

func (s *Space) intern(constant int64, terms []Term) Value {
	if constant == 0 && len(terms) == 1 && terms[0].Coef == 1 && len(terms[0].Atoms) == 1 {
		return terms[0].Atoms[0].Value
	}
	if len(terms) == 0 && uint64(constant) < uint64(len(s.small)) {
		return &s.small[constant]
	}
	slot := s.polys.find(constant, terms)
	if slot.poly == nil {
		slot.poly = newPoly(constant, terms)
		slot.poly.space = s
	}
	return slot.poly
}

// product interns a sorted list of atoms that is not empty.
func (s *Space) product(atoms []*Atom) *Product {
	p := &atoms[0].alone
	for i, a := range atoms[1:] {
		key := productKey{p, a}
		if p = s.products[key]; p == nil {
			s.lastID++
			p = &Product{Atoms: slices.Clone(atoms[:i+2]), id: s.lastID}
			s.products[key] = p
		}
	}
	return p
}

func (s *Space) term(coef int64, atoms []*Atom) Value {
	if len(atoms) == 0 || coef == 0 {
		return s.Int(coef)
	}
	return s.intern(0, []Term{{coef, s.product(atoms)}})
}

// IsConst reports whether v has no atoms.
func (v *Poly) IsConst() bool { return len(v.Terms) == 0 }

// Is reports whether v has any of the flags.
func (v *Poly) Is(flags Flags) bool { return v.Flags&flags != 0 }

// Atom returns the atom that v is, or nil.
func (v *Poly) Atom() *Atom {
	if v.Const == 0 && len(v.Terms) == 1 && v.Terms[0].Coef == 1 && len(v.Terms[0].Atoms) == 1 {
		return v.Terms[0].Atoms[0]
	}
	return nil
}

// Base returns the one address that v is an offset from, or nil.
func (v *Poly) Base() (base *Atom) {
	for _, t := range v.Terms {
		if a := t.Atoms[0]; a.Address && len(t.Atoms) == 1 {
			if base != nil || t.Coef != 1 {
				return nil
			}
			base = a
		}
	}
	return base
}

// Plus returns v + n.
func (v *Poly) Plus(n int64) Value {
	if n == 0 {
		return v
	}
	return v.space.intern(v.Const+n, v.Terms)
}

// Times returns v * n.
func (v *Poly) Times(n int64) Value { return v.space.Zero.addScaled(v, n) }

// Add returns v + w.
func (v *Poly) Add(w Value) Value { return v.addScaled(w, 1) }

// Sub returns v - w.
func (v *Poly) Sub(w Value) Value { return v.addScaled(w, -1) }

func (v *Poly) addScaled(w Value, scale int64) Value {
	if w.IsConst() || scale == 0 {
		return v.Plus(w.Const * scale)
	}
	var room [8]Term
	sum, rest := room[:0], v.Terms
	for _, t := range w.Terms {
		for len(rest) > 0 && rest[0].id < t.id {
			sum, rest = append(sum, rest[0]), rest[1:]
		}
		t.Coef *= scale
		if len(rest) > 0 && rest[0].id == t.id {
			t.Coef, rest = t.Coef+rest[0].Coef, rest[1:]
		}
		if t.Coef != 0 {
			sum = append(sum, t)
		}
	}
	return v.space.intern(v.Const+w.Const*scale, append(sum, rest...))
}

// Mul returns v * w.
func (v *Poly) Mul(w Value) Value {
	switch {
	case w.IsConst():
		return v.Times(w.Const)
	case v.IsConst():
		return w.Times(v.Const)
	case len(v.Terms)*len(w.Terms) > maxTerms || v.degree()+w.degree() > maxDegree:
		return v.space.operation(ir.Mul, v, w).Value
	}
	product := v.Times(w.Const).addScaled(w.Plus(-w.Const), v.Const)
	for _, t := range v.Terms {
		for _, u := range w.Terms {
			atoms := slices.Concat(t.Atoms, u.Atoms)
			slices.SortFunc(atoms, func(a, b *Atom) int { return cmp.Compare(a.ID, b.ID) })
			product = product.Add(v.space.term(t.Coef*u.Coef, atoms))
		}
	}
	return product
}

func (v *Poly) degree() (degree int) {
	for _, t := range v.Terms {
		degree = max(degree, len(t.Atoms))
	}
	return degree
}

// Linear writes v as factor*a + rest. It fails if a is raised to a power.
func (v *Poly) Linear(a *Atom) (factor, rest Value, ok bool) {
	s := v.space
	factor = s.Zero
	var room [8]Term
	others := room[:0]
	for _, t := range v.Terms {
		i := slices.Index(t.Atoms, a)
		switch {
		case i < 0:
			others = append(others, t)
		case i+1 < len(t.Atoms) && t.Atoms[i+1] == a:
			return nil, nil, false
		default:
			factor = factor.Add(s.term(t.Coef, slices.Concat(t.Atoms[:i], t.Atoms[i+1:])))
		}
	}
	return factor, s.intern(v.Const, others), true
}

// Newest returns the youngest of v's own atoms that match, or nil.
func (v *Poly) Newest(match func(*Atom) bool) (newest *Atom) {
	for _, t := range v.Terms {
		for _, a := range t.Atoms {
			if (newest == nil || a.ID > newest.ID) && match(a) {
				newest = a
			}
		}
	}
	return newest
}

// Mentions reports whether an atom of v, or of the operations in it, matches.
func (v *Poly) Mentions(match func(*Atom) bool) bool {
	return v != nil && v.Newest(func(a *Atom) bool {
		return match(a) || a.depth <= maxDepth && (a.X.Mentions(match) || a.Y.Mentions(match) || a.If.Mentions(match))
	}) != nil
}

// Has reports whether v, or an operation in it, has an atom.
func (v *Poly) Has(atom *Atom) bool { return v.Mentions(func(a *Atom) bool { return a == atom }) }

// Key returns one value that stands for a list of them. Two lists of one length share it only if they are equal.
func (s *Space) Key(values ...Value) Value {
	if len(values) == 0 {
		return s.Zero
	}
	key := values[0]
	for _, v := range values[1:] {
		key = s.compound(operation{kind: Pair, x: key, y: v}).Value
	}
	return key
}

// Replace returns v with each of its own atoms replaced by what with gives for it.
func (v *Poly) Replace(with func(*Atom) Value) Value {
	result := v
	for _, t := range v.Terms {
		var product Value
		for i, a := range t.Atoms {
			if r := with(a); product != nil {
				product = product.Mul(r)
			} else if r != a.Value {
				product = v.space.term(t.Coef, t.Atoms[:i]).Mul(r)
			}
		}
		if product != nil {
			result = result.Sub(v.space.term(t.Coef, t.Atoms)).Add(product)
		}
	}
	return result
}

// InFirstPass returns v with each Varying counter replaced by its first value, where that is known.
func (v *Poly) InFirstPass() Value {
	return v.Replace(func(a *Atom) Value {
		if a.Kind == Counter && a.Flags&Varying != 0 && a.Lo != nil {
			return a.Lo
		}
		return a.Value
	})
}

// Exact returns v / w if w is a single term or a constant that divides each term of v.
func (v *Poly) Exact(w Value) (Value, bool) {
	divisor, atoms := w.Const, []*Atom(nil)
	if !w.IsConst() {
		if w.Const != 0 || len(w.Terms) > 1 || v.Const != 0 {
			return v.space.One, v == w
		}
		divisor, atoms = w.Terms[0].Coef, w.Terms[0].Atoms
	}
	if divisor == 0 || v.Const%divisor != 0 {
		return nil, false
	}
	quotient := v.space.Int(v.Const / divisor)
	for _, t := range v.Terms {
		left, ok := without(t.Atoms, atoms)
		if !ok || t.Coef%divisor != 0 {
			return nil, false
		}
		quotient = quotient.Add(v.space.term(t.Coef/divisor, left))
	}
	return quotient, true
}

// without divides one sorted product by another.
func without(atoms, divisor []*Atom) (left []*Atom, ok bool) {
	if len(divisor) == 0 || len(divisor) > len(atoms) {
		return atoms, len(divisor) == 0
	}
	for _, a := range atoms {
		if len(divisor) > 0 && divisor[0] == a {
			divisor = divisor[1:]
		} else {
			left = append(left, a)
		}
	}
	return left, len(divisor) == 0
}

// Beyond returns v - w if that is a constant.
func (v *Poly) Beyond(w Value) (int64, bool) {
	return v.Const - w.Const, slices.Equal(v.Terms, w.Terms)
}

// Period returns the greatest number that divides the terms of x and y and all of stride, which
// may be nil.
func Period(x, y, stride Value) (period int64) {
	for _, v := range [...]Value{x, y, stride} {
		for i := 0; v != nil && i < len(v.Terms); i++ {
			period = gcd(period, v.Terms[i].Coef)
		}
	}
	if stride != nil {
		period = gcd(period, stride.Const)
	}
	return period
}

func gcd(a, b int64) int64 {
	for b = max(b, -b); b > 0; {
		a, b = b, a%b
	}
	return a
}

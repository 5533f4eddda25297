package sym

import (
	"math"
	"slices"

	"omplint/internal/ir"
)

// The comparisons in this file are for offsets and lengths. They take unknown numbers not to be
// negative and lengths not to be small, which is what "wrong for all inputs, small sizes aside" needs.

// A length is taken to be at least this.
const largeSize = 256

// AtMost reports whether x <= y.
func (f Facts) AtMost(x, y Value) bool {
	if n, ok := y.Beyond(x); ok {
		return n >= 0
	}
	d := y.Sub(x)
	p := prover{facts: f, large: f.isLarge}
	return p.natural(f.Simplify(d))
}

// Below reports whether x < y.
func (f Facts) Below(x, y Value) bool { return f.AtMost(x.Plus(1), y) }

// Exceeds reports whether x > limit, taking only the lengths that limit and sizes are made of to
// be large: that some unrelated huge n would pass the limit does not count.
func (f Facts) Exceeds(x, limit Value, sizes ...Value) bool {
	d := f.Simplify(x.Sub(limit))
	if isFractionOf(limit, x) {
		return true
	}
	if choice := d.Newest(isClamp); choice != nil {
		return f.exceedsEitherWay(choice.If, x, limit, sizes)
	}
	sizes = append(sizes, limit)
	var simplified []Value
	p := prover{facts: f, large: func(a *Atom) bool {
		if simplified == nil {
			simplified = f.simplifyAll(sizes)
		}
		return slices.ContainsFunc(simplified, func(size Value) bool {
			return size.Mentions(func(b *Atom) bool { return a == b || a.minuend == b })
		})
	}}
	if d.Is(Varying) {
		return false
	}
	if d.Is(Derived|Havoc) && x != sizes[0] {
		// A lost number may be related to anything. It counts only if it is one of those lengths, and the excess
		// is at least a quarter of the limit. If x is exactly the size of the storage, neither is required.
		isForeign := func(a *Atom) bool { return a.Flags&(Derived|Havoc) != 0 && a.Kind != Operation && !p.large(a) }
		if d.Mentions(isForeign) || !p.natural(f.Simplify(limit)) || !p.natural(f.Simplify(d.Times(4).Sub(limit))) {
			return false
		}
	}
	return p.natural(d.Plus(-1))
}

// simplifyAll leaves out the values that are nil.
func (f Facts) simplifyAll(values []Value) (simplified []Value) {
	for _, v := range values {
		if v != nil {
			simplified = append(simplified, f.Simplify(v))
		}
	}
	return simplified
}

// Overfills is Exceeds for a length and the size of its storage, which may also be a matrix's and a row's.
func (f Facts) Overfills(length, size Value) bool {
	rows := length.Multiple(size)
	return f.Exceeds(length, size) || rows != nil && f.Below(length.space.One, rows) && f.Exceeds(length, size, rows)
}

// Multiple returns how many times a length holds another, as a matrix's does a row's, or nil.
func (v *Poly) Multiple(unit Value) Value {
	if times, exact := v.Exact(unit); exact && !unit.IsConst() {
		return times
	}
	return nil
}

// isFractionOf reports whether a length is another divided by a constant, whatever that is made of.
func isFractionOf(part, whole Value) bool {
	if len(part.Terms) != 1 || part.Const != 0 || part.Is(Varying) {
		return false
	}
	scale := part.Terms[0].Coef
	quotient, _ := part.Exact(part.space.Int(scale))
	a := quotient.Atom()
	return scale > 0 && a != nil && a.isQuotient() && a.X.Times(scale) == whole
}

// isClamp reports whether an atom is the lesser or the greater of two values.
func isClamp(a *Atom) bool {
	if a.Kind != Choice || a.Bool || Inequality(a.If) == nil {
		return false
	}
	d := a.X.Sub(a.Y)
	return slices.Contains([]Value{isNatural(d), isNatural(d.Plus(-1)), Not(isNatural(d)), Not(isNatural(d.Plus(-1)))}, a.If)
}

// exceedsEitherWay is Exceeds for each outcome of a test that large lengths allow.
func (f Facts) exceedsEitherWay(test, x, limit Value, sizes []Value) bool {
	for _, cond := range [...]Value{test, Not(test)} {
		if assumed := f.Assume(cond); !f.Below(Inequality(cond), x.space.Zero) && (assumed.Decide(cond) != Yes || !assumed.Exceeds(x, limit, sizes...)) {
			return false
		}
	}
	return true
}

type prover struct {
	facts Facts
	// large is nil for a proof that assumes nothing.
	large func(*Atom) bool
	steps int
}

// A proof ends after so many steps. Each term of a sum beyond a short one's counts as a step.
const maxProofSteps, shortSum = 40, 5

// natural reports whether it can show that d >= 0.
func (p *prover) natural(d Value) bool {
	p.steps = 0
	return p.prove(d)
}

func (p *prover) prove(d Value) bool {
	if d.IsConst() {
		return d.Const >= 0
	}
	if p.steps += max(1, len(d.Terms)-shortSum); p.steps > maxProofSteps {
		return false
	}
	least, most := p.bounds(d)
	switch {
	case least >= 0:
		return true
	case most < 0:
		return false
	case p.dominated(d):
		return true
	}
	if p.large != nil && d.Newest(func(a *Atom) bool { return p.facts.differences.Get(a.ID) != nil }) != nil && p.dominated(d.Replace(p.facts.restate)) {
		return true
	}
	a := d.Newest(func(a *Atom) bool {
		lo, hi := p.limits(a)
		return lo != nil || hi != nil || a.Kind == Choice || a.isQuotient() || d.cancelsDivisor(a)
	})
	return a != nil && p.eliminate(d, a)
}

// bounds returns what the facts about d's terms as a whole say of d.
func (p *prover) bounds(d Value) (least, most int64) {
	scale := d.content()
	if d.Terms[0].Coef < 0 {
		scale = -scale
	}
	least, most = math.MinInt64, math.MaxInt64
	if p.facts.byAtom.Get(d.subject().ID) == nil {
		return least, most
	}
	unit, _ := d.Plus(-d.Const).Exact(d.space.Int(scale))
	lo, hi := p.facts.interval(unit)
	if scale < 0 {
		lo, hi = hi, lo
	}
	const huge = 1 << 40
	if -huge < lo && lo < huge {
		least = lo*scale + d.Const
	}
	if -huge < hi && hi < huge {
		most = hi*scale + d.Const
	}
	return least, most
}

func (p *prover) limits(a *Atom) (lo, hi Value) {
	lo, hi = a.Lo, a.Hi
	if p.facts.byAtom.Get(a.ID) == nil {
		return lo, hi
	}
	least, most := p.facts.interval(a.Value)
	if least != math.MinInt64 && (lo == nil || lo.IsConst()) {
		lo = a.Value.space.Int(least)
	}
	if most != math.MaxInt64 && (hi == nil || hi.IsConst()) {
		hi = a.Value.space.Int(most)
	}
	return lo, hi
}

func (a *Atom) isQuotient() bool {
	return a.Kind == Operation && a.Op == ir.Div && a.Y.IsConst() && a.Y.Const > 0 && a.Y.Const < 1<<24
}

// cancelsDivisor reports whether a is a quotient that v multiplies by its unknown divisor, as in
// "(n + size - 1) / size * size".
func (v *Poly) cancelsDivisor(a *Atom) bool {
	if a.Kind != Operation || a.Op != ir.Div || a.Y.IsConst() {
		return false
	}
	factor, _, ok := v.Linear(a)
	if ok {
		_, ok = factor.Exact(a.Y)
	}
	return ok
}

// dominated reports whether each negative term of d is outgrown by a positive one.
func (p *prover) dominated(d Value) bool {
	if p.large == nil || d.Newest(func(a *Atom) bool { return a.Address }) != nil {
		return false
	}
	outgrown := func(coef int64, atoms []*Atom) bool {
		return coef >= 0 || slices.ContainsFunc(d.Terms, func(t Term) bool {
			extra, ok := without(t.Atoms, atoms)
			return ok && t.Coef > 0 && -coef/largeSize < t.Coef && !slices.ContainsFunc(extra, p.maybeSmall)
		})
	}
	return outgrown(d.Const, nil) && !slices.ContainsFunc(d.Terms, func(t Term) bool { return !outgrown(t.Coef, t.Atoms) }) &&
		d.Newest(p.isNegative) == nil
}

// isNegative reports whether the facts overrule the assumption that a number is not negative.
func (p *prover) isNegative(a *Atom) bool {
	_, hi := p.limits(a)
	return hi != nil && hi.IsConst() && hi.Const < 0
}

func (p *prover) maybeSmall(a *Atom) bool {
	_, hi := p.limits(a)
	return !p.large(a) || a.Flags&Varying != 0 || hi != nil && (!hi.IsConst() || hi.Const < largeSize)
}

// eliminate proves d >= 0 by putting for an atom its worst value.
func (p *prover) eliminate(d Value, a *Atom) bool {
	factor, rest, ok := d.Linear(a)
	if !ok {
		return false
	}
	at := func(v Value) bool { return v != nil && p.prove(factor.Mul(v).Add(rest)) }
	if a.Kind == Choice && !a.Bool {
		return at(a.X) && at(a.Y)
	}
	rises := p.prove(factor)
	if !rises && !p.prove(factor.Times(-1)) {
		return false
	}
	if a.isQuotient() {
		dividend := a.X
		if rises {
			dividend = dividend.Plus(1 - a.Y.Const)
		}
		return p.prove(factor.Mul(dividend).Add(rest.Times(a.Y.Const)).Plus(a.Y.Const - 1))
	}
	if d.cancelsDivisor(a) {
		times, _ := factor.Exact(a.Y)
		product := a.X
		if rises {
			product = product.Sub(a.Y).Plus(1)
		}
		return p.prove(times.Mul(product).Add(rest))
	}
	lo, hi := p.limits(a)
	if rises {
		return at(lo)
	}
	return at(hi)
}

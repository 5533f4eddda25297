package sym

import "omplint/internal/ir"

// RoundsUpPast returns k if x is a length of the program's input rounded up to a multiple of k, and so
// exceeds a limit unless that length is such a multiple already. Otherwise it returns nil.
func (f Facts) RoundsUpPast(x, limit Value) Value {
	if a := f.Simplify(x).Atom(); a != nil && isClamp(a) {
		// A guard that is too wide holds back none of the first threads that are too many.
		for _, arms := range [...][2]Value{{a.X, a.Y}, {a.Y, a.X}} {
			if f.Exceeds(arms[0], limit) {
				return f.RoundsUpPast(arms[1], limit)
			}
		}
		return nil
	}
	d, zero := f.Simplify(x.Sub(limit)), x.space.Zero
	quotient := d.Newest(func(a *Atom) bool { return a.isQuotient() || d.cancelsDivisor(a) })
	if quotient == nil || d.Flags != 0 {
		return nil
	}
	k := quotient.Y
	length := quotient.X.Sub(k).Plus(1)
	factor, rest, ok := d.Linear(quotient)
	// What is computed, as a power of two is, may be a multiple by design.
	isComputed := func(a *Atom) bool { return a.Kind != Symbol || a.FromFloat }
	if !ok || length.Mentions(isComputed) || k.Mentions(isComputed) || f.Decide(Compare(ir.Eq, length.Rem(k), zero)) == Yes {
		return nil
	}
	if factor.Mul(length).Add(rest.Mul(k)) == zero && f.AtMost(zero, factor) {
		return k
	}
	return nil
}

package sym

import "omplint/internal/ir"

// RoundsUpPast returns k if x is a length of the program's input rounded up to a multiple of k, and so
// exceeds a limit unless that length is such a multiple already. Otherwise it returns 0.
func (f Facts) RoundsUpPast(x, limit Value) int64 {
	if a := f.Simplify(x).Atom(); a != nil && isClamp(a) {
		// A guard that is too wide holds back none of the first threads that are too many.
		for _, arms := range [...][2]Value{{a.X, a.Y}, {a.Y, a.X}} {
			if f.Exceeds(arms[0], limit) {
				return f.RoundsUpPast(arms[1], limit)
			}
		}
		return 0
	}
	d := f.Simplify(x.Sub(limit))
	quotient := d.Newest((*Atom).isQuotient)
	if quotient == nil || d.Flags != 0 {
		return 0
	}
	k := quotient.Y.Const
	// What is computed, as a power of two is, may be a multiple by design.
	length := quotient.X.Plus(1 - k)
	factor, rest, ok := d.Linear(quotient)
	if !ok || length.Mentions(func(a *Atom) bool { return a.Kind != Symbol }) || f.Decide(Compare(ir.Eq, length.Rem(quotient.Y), x.space.Zero)) == Yes {
		return 0
	}
	if least := factor.Mul(length).Add(rest.Times(k)); least == x.space.Zero && f.Below(x.space.Zero, factor) {
		return k
	}
	return 0
}

package sym

import (
	"math/bits"
	"slices"

	"omplint/internal/ir"
)

const (
	// maxTrials bounds the values that one search tries, and maxDomain those of one unknown.
	maxTrials = 20_000
	maxDomain = 1024
)

// solver looks for values of some unknowns for which some conditions hold.
type solver struct {
	conds    []condition
	unknowns []*Atom
	domains  [][]int64
	values   map[*Atom]int64
	trials   int
	// exhaustive says that the domains stand for all values, so that a failure is a proof.
	exhaustive bool
}

func solve(conds []condition, unknowns []*Atom) Answer {
	s := solver{conds: conds, unknowns: unknowns, values: map[*Atom]int64{}, exhaustive: true}
	for _, a := range unknowns {
		s.domains = append(s.domains, s.domainOf(a))
	}
	switch {
	case s.assign(0):
		if s.holdsForEnumerators() {
			return Yes
		}
	case s.exhaustive && s.trials < maxTrials:
		return No
	}
	return Unknown
}

// holdsForEnumerators searches again, if the values found give an enumeration one that has no name.
func (s *solver) holdsForEnumerators() bool {
	named := true
	for i, a := range s.unknowns {
		if a.enumerators != nil {
			s.domains[i], named = *a.enumerators, named && slices.Contains(*a.enumerators, s.values[a])
		}
	}
	if named {
		return true
	}
	s.values, s.exhaustive = map[*Atom]int64{}, true
	return s.assign(0)
}

// usage is how some conditions use one unknown.
type usage struct {
	// thresholds holds the constants that it is compared with, mask the bits that are taken from it, and
	// period the least multiple of what it is divided by for a remainder.
	thresholds   []int64
	mask, period int64
	otherwise    bool
}

func (u *usage) note(v Value, a *Atom) {
	for i := 0; v != nil && i < len(v.Terms); i++ {
		for _, b := range v.Terms[i].Atoms {
			switch {
			case b == a:
				u.otherwise, u.thresholds = true, append(u.thresholds, -v.Const/v.Terms[i].Coef)
			case b.isComputable():
				u.noteIn(b, a)
			}
		}
	}
}

func (u *usage) noteIn(b, a *Atom) {
	alone := b.X.Plus(-b.X.Const) == a.Value
	byConstant := b.Kind == Operation && b.Y.IsConst() && b.Y.Const > 0
	switch {
	case alone && b.Kind == Test:
		u.thresholds = append(u.thresholds, -b.X.Const)
	case b.X == a.Value && byConstant && b.Op == ir.And:
		u.mask |= b.Y.Const
	case alone && byConstant && b.Op == ir.Rem && u.period <= maxDomain && b.Y.Const <= maxDomain:
		u.period = u.period / gcd(u.period, b.Y.Const) * b.Y.Const
	case byConstant && b.shiftOf(a) > 0 && (b.Op == ir.And || b.Op == ir.Rem && isPowerOfTwo(b.Y.Const)):
		u.mask |= map[ir.Op]int64{ir.And: b.Y.Const, ir.Rem: b.Y.Const - 1}[b.Op] * b.shiftOf(a)
	default:
		if byConstant && b.X.Has(a) {
			u.thresholds = append(u.thresholds, b.Y.Const, 2*b.Y.Const)
		}
		u.note(b.X, a)
		u.note(b.Y, a)
		u.note(b.If, a)
	}
}

func isPowerOfTwo(n int64) bool { return n > 0 && n&(n-1) == 0 }

// shiftOf returns 2 to the power of k if an operation works on "number >> k", and else 0.
func (a *Atom) shiftOf(number *Atom) int64 {
	if shifted := a.X.Atom(); shifted != nil && shifted.isQuotient() && shifted.X == number.Value && isPowerOfTwo(shifted.Y.Const) {
		return shifted.Y.Const
	}
	return 0
}

// domainOf returns the values to try for an unknown.
func (s *solver) domainOf(a *Atom) []int64 {
	if a.Bool {
		return []int64{0, 1}
	}
	u := usage{period: 1}
	for _, c := range s.conds {
		u.note(c.Value, a)
	}
	u.foldMask()
	residues, complete := u.residues()
	domain := slices.Clone(residues)
	for _, n := range u.thresholds {
		for d := range max(min(u.period, maxDomain), 1) + 1 {
			domain = append(domain, n+d, n-d)
		}
	}
	if !complete || u.otherwise || u.mask != 0 && len(u.thresholds) > 0 {
		s.exhaustive = false
		domain = append(domain, 1, 2, 3, 4, 5, 8, largeSize, largeSize*largeSize, -1)
	}
	if u.mask != 0 || u.period > 1 {
		// Masks and remainders are simplified on the assumption that the number is not negative.
		domain = slices.DeleteFunc(domain, func(n int64) bool { return n < 0 })
	}
	return distinct(domain)
}

// foldMask makes a small mask part of the period, if the number is used in other ways too.
func (u *usage) foldMask() {
	span := int64(1) << bits.Len64(uint64(u.mask))
	if both := u.period / gcd(u.period, span) * span; u.mask < maxDomain && both <= maxDomain && (len(u.thresholds) > 0 || !isPowerOfTwo(u.period)) {
		u.mask, u.period = 0, both
	}
}

// residues returns a value for each outcome of the masks and the remainders, unless there are too many.
func (u *usage) residues() (values []int64, complete bool) {
	mask := u.mask
	if isPowerOfTwo(u.period) {
		mask |= u.period - 1
	} else {
		for n := range min(u.period, maxDomain) {
			values = append(values, n)
		}
	}
	complete = len(values) == 0 || mask == 0 && u.period <= maxDomain
	if 1<<bits.OnesCount64(uint64(mask)) > maxDomain {
		return append(values, 0, mask), false
	}
	for subset := mask; subset != 0; subset = (subset - 1) & mask {
		values = append(values, subset)
	}
	return append(values, 0), complete
}

func distinct(values []int64) []int64 {
	seen := map[int64]bool{}
	return slices.DeleteFunc(values, func(n int64) bool {
		repeated := seen[n]
		seen[n] = true
		return repeated
	})
}

// assign gives values to the unknowns from the ith on, and reports whether all conditions then hold.
func (s *solver) assign(i int) bool {
	if i == len(s.unknowns) {
		return true
	}
	a, domain := s.unknowns[i], s.domains[i]
	for j := 0; j < i && !s.exhaustive && !a.Bool; j++ {
		n := s.values[s.unknowns[j]]
		domain = append(slices.Clip(domain), n, n+1, n-1)
	}
	for _, n := range domain {
		if s.trials++; s.trials >= maxTrials {
			break
		}
		s.values[a] = n
		if !slices.ContainsFunc(s.conds, func(c condition) bool { return s.fails(c, a) }) && s.assign(i+1) {
			return true
		}
	}
	delete(s.values, a)
	return false
}

// fails reports whether a condition on the newest unknown has all its values, and is false.
func (s *solver) fails(c condition, newest *Atom) bool {
	isOpen := func(a *Atom) bool { _, has := s.values[a]; return !has }
	return slices.Contains(c.unknowns, newest) && !slices.ContainsFunc(c.unknowns, isOpen) && s.value(c.Value) == 0
}

func (s *solver) value(v Value) int64 {
	sum := v.Const
	for _, t := range v.Terms {
		product := t.Coef
		for _, a := range t.Atoms {
			product *= s.valueOfAtom(a)
		}
		sum += product
	}
	return sum
}

func (s *solver) valueOfAtom(a *Atom) int64 {
	space := a.Value.space
	switch {
	case !a.isComputable():
		return s.values[a]
	case a.Kind == Test:
		n := s.value(a.X)
		return space.Bool(n == 0 || n > 0 && a.Op == ir.Ge).Const
	case a.Kind == Choice && s.value(a.If) != 0:
		return s.value(a.X)
	case a.Kind == Choice:
		return s.value(a.Y)
	}
	// An operation that is not defined for these values is no constant, and counts as 0.
	return Apply(a.Op, space.Int(s.value(a.X)), space.Int(s.value(a.Y))).Const
}

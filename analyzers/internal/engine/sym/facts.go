package sym

import (
	"math"

	"omplint/analyzers/internal/engine/pmap"
	"omplint/internal/ir"
)

// Facts is a persistent set of conditions that hold. It is empty when zero.
type Facts struct {
	byAtom pmap.Map[*fact]
	lengths
}

type fact struct {
	cond Value
	next *fact
}

// Answer is three-valued.
type Answer uint8

// The answers.
const (
	Unknown Answer = iota
	Yes
	No
)

func (a Answer) not() Answer { return [...]Answer{Unknown, No, Yes}[a] }

// subject is the atom under which the facts about v, and about v plus a constant, are filed.
func (v *Poly) subject() *Atom {
	atoms := v.Terms[len(v.Terms)-1].Atoms
	return atoms[len(atoms)-1]
}

func (f Facts) file(under *Atom, cond Value) Facts {
	f.byAtom = f.byAtom.Set(under.ID, &fact{cond, f.byAtom.Get(under.ID)})
	return f
}

// Assume returns the facts with one more condition.
func (f Facts) Assume(cond Value) Facts {
	for _, c := range Conjuncts(cond) {
		a, _ := c.literal()
		f = f.file(a, c)
		switch a.Kind {
		case Test:
			f = f.file(a.X.subject(), c)
			if rem, _ := a.remainder(); rem != nil {
				f = f.file(rem.firstUnknown(), c)
			}
		case Choice:
			filed := map[*Atom]bool{}
			c.eachTest(func(test *Atom) {
				if !filed[test] {
					filed[test], f = true, f.file(test, c)
				}
			})
		default:
		}
	}
	return f
}

// remainder returns x % m if a tests whether that is 0, and else nil. divides is the outcome of the test
// if it is: "x % 2 == 0" is kept as the opposite of "x % 2 >= 1".
func (a *Atom) remainder() (rem *Atom, divides bool) {
	if a.Kind != Test || a.Op == ir.Eq && a.X.Const != 0 || a.Op == ir.Ge && a.X.Const != -1 {
		return nil, false
	}
	if rem = a.X.Plus(-a.X.Const).Atom(); rem == nil || rem.Kind != Operation || rem.Op != ir.Rem {
		return nil, false
	}
	return rem, a.Op == ir.Eq
}

// firstUnknown is the atom under which the facts about a remainder are filed too.
func (a *Atom) firstUnknown() *Atom {
	for _, operand := range [...]Value{a.X, a.Y} {
		if !operand.IsConst() {
			return operand.subject()
		}
	}
	return a
}

// decideByMultiples decides "x % m == 0" by what is known for the multiples and the divisors of m.
func (f Facts) decideByMultiples(rem *Atom) Answer {
	two := rem.X.space.Int(2)
	if _, isEven := rem.Y.Exact(two); isEven && rem.X.Rem(two) == two.space.One {
		return No
	}
	for known := f.byAtom.Get(rem.firstUnknown().ID); known != nil; known = known.next {
		test, holds := known.cond.literal()
		other, outcome := test.remainder()
		switch {
		case other == nil:
		case holds == outcome && other.implies(rem):
			return Yes
		case holds != outcome && rem.implies(other):
			return No
		}
	}
	return Unknown
}

// implies reports whether another remainder is 0 wherever this one is.
func (a *Atom) implies(other *Atom) bool {
	_, isMultiple := a.Y.Exact(other.Y)
	return isMultiple && a.X.Rem(other.Y) == other.Value
}

func (v *Poly) eachTest(visit func(*Atom)) {
	if test := v.firstTest(); test != nil {
		visit(test)
		v.given(test, true).eachTest(visit)
		v.given(test, false).eachTest(visit)
	}
}

// Common returns the conditions that both sets hold. A length is an input of the program, so it
// stays one if either set has it.
func (f Facts) Common(g Facts) Facts {
	common := f.WithLengthsOf(g)
	f.byAtom.Diff(g.byAtom, func(id uint32, mine, theirs *fact) {
		common.byAtom = common.byAtom.Set(id, shared(mine, theirs))
	})
	return common
}

func shared(mine, theirs *fact) *fact {
	if mine == nil || theirs == nil {
		return nil
	}
	for t := theirs; t != nil; t = t.next {
		if t == mine {
			return mine
		}
		if t.cond == mine.cond {
			return &fact{mine.cond, shared(mine.next, theirs)}
		}
	}
	return shared(mine.next, theirs)
}

// Decide says whether a condition follows from the facts and the atoms' bounds.
func (f Facts) Decide(cond Value) Answer {
	a, holds := cond.literal()
	switch {
	case cond == cond.space.One:
		return Yes
	case cond == cond.space.Zero:
		return No
	case a == nil:
		return f.Decide(Truth(cond))
	case !holds:
		return f.Decide(a.Value).not()
	}
	if answer := f.recall(a); answer != Unknown {
		return answer
	}
	for known := f.byAtom.Get(a.ID); known != nil; known = known.next {
		if !f.allows(known.cond, a, true) {
			return No
		}
		if !f.allows(known.cond, a, false) {
			return Yes
		}
	}
	switch a.Kind {
	case Test:
		return f.decideTest(a)
	case Choice:
		return f.rememberChoice(a)
	default:
		return Unknown
	}
}

func (f Facts) recall(a *Atom) Answer {
	for known := f.byAtom.Get(a.ID); known != nil; known = known.next {
		if b, holds := known.cond.literal(); b == a && holds {
			return Yes
		} else if b == a {
			return No
		}
	}
	return Unknown
}

// allows reports whether cond can hold if a test has the given outcome.
func (f Facts) allows(cond Value, test *Atom, outcome bool) bool {
	first := cond.firstTest()
	if first == nil {
		return cond != cond.space.Zero
	}
	if first == test {
		return f.allows(cond.given(first, outcome), test, outcome)
	}
	known := f.recall(first)
	return known != No && f.allows(cond.given(first, true), test, outcome) ||
		known != Yes && f.allows(cond.given(first, false), test, outcome)
}

// Admits reports whether cond can hold without the help of an unsettled test that has one of the flags.
func (f Facts) Admits(cond Value, doubtful Flags) bool {
	if answer := f.Decide(cond); answer != Unknown || !cond.Is(doubtful) {
		return answer != No
	}
	a, holds := cond.literal()
	if a == nil || a.Kind != Choice {
		return false
	}
	then, otherwise := a.X, a.Y
	if !holds {
		then, otherwise = Not(then), Not(otherwise)
	}
	if f.Decide(a.If) == Unknown && a.If.Is(doubtful) {
		return false
	}
	return f.Decide(a.If) != No && f.Assume(a.If).Admits(then, doubtful) || f.Decide(a.If) != Yes && f.Assume(Not(a.If)).Admits(otherwise, doubtful)
}

// choiceQuestion is a choice to be decided under some facts.
type choiceQuestion struct {
	facts  Facts
	choice *Atom
}

// rememberChoice is decideChoice, which tries both arms of each test and is asked the same many times in a row.
func (f Facts) rememberChoice(a *Atom) Answer {
	const most = 1024
	decided, question := a.poly.space.decided, choiceQuestion{f, a}
	answer, known := decided[question]
	if !known {
		if answer = f.decideChoice(a); len(decided) >= most {
			clear(decided)
		}
		decided[question] = answer
	}
	return answer
}

func (f Facts) decideChoice(a *Atom) Answer {
	switch f.Decide(a.If) {
	case Yes:
		return f.Decide(a.X)
	case No:
		return f.Decide(a.Y)
	case Unknown:
	}
	if then := f.Assume(a.If).Decide(a.X); then != Unknown && then == f.Assume(Not(a.If)).Decide(a.Y) {
		return then
	}
	return Unknown
}

func (f Facts) decideTest(a *Atom) Answer {
	d, p := f.Simplify(a.X), prover{facts: f}
	if len(d.Terms) < len(a.X.Terms) {
		return f.Decide(Compare(a.Op, d, d.space.Zero))
	}
	if rem, divides := a.remainder(); rem != nil {
		if answer := f.decideByMultiples(rem); answer != Unknown && divides {
			return answer
		} else if answer != Unknown {
			return answer.not()
		}
	}
	if a.Op == ir.Eq {
		// Storage is not at address 0, no two objects overlap, and a new handle is like no other value.
		if d.Newest(func(a *Atom) bool { return !a.Address && !a.Handle || a.Lo == nil }) == nil && !d.IsConst() {
			return No
		}
		if p.natural(d.Plus(-1)) || p.natural(d.Times(-1).Plus(-1)) {
			return No
		}
		if p.natural(d) && p.natural(d.Times(-1)) {
			return Yes
		}
		return Unknown
	}
	if p.natural(d) {
		return Yes
	}
	if p.natural(d.Times(-1).Plus(-1)) {
		return No
	}
	return Unknown
}

// Simplify replaces the atoms of v whose value the facts settle.
func (f Facts) Simplify(v Value) Value {
	return v.Replace(func(a *Atom) Value {
		switch {
		case a.Bool:
			if answer := f.Decide(a.Value); answer != Unknown {
				return v.space.Bool(answer == Yes)
			}
		case a.Kind == Choice:
			if answer := f.Decide(a.If); answer == Yes {
				return f.Simplify(a.X)
			} else if answer == No {
				return f.Simplify(a.Y)
			}
		case !a.Address && f.byAtom.Get(a.ID) != nil:
			if lo, hi := f.interval(a.Value); lo == hi {
				return v.space.Int(lo)
			}
		}
		return a.Value
	})
}

// interval returns the constant bounds of v, whose terms have no common divisor, no constant and
// a positive first coefficient.
func (f Facts) interval(v Value) (lo, hi int64) {
	lo, hi = math.MinInt64, math.MaxInt64
	if a := v.Atom(); a != nil {
		if a.Lo != nil && a.Lo.IsConst() {
			lo = a.Lo.Const
		}
		if a.Hi != nil && a.Hi.IsConst() {
			hi = a.Hi.Const
		}
	}
	var excluded []int64
	for known := f.byAtom.Get(v.subject().ID); known != nil; known = known.next {
		a, holds := known.cond.literal()
		if a.Kind != Test || a.X.Plus(-a.X.Const) != v {
			continue
		}
		switch n := -a.X.Const; {
		case a.Op == ir.Eq && holds:
			return n, n
		case a.Op == ir.Eq:
			excluded = append(excluded, n)
		case holds:
			lo = max(lo, n)
		default:
			hi = min(hi, n-1)
		}
	}
	for _, n := range excluded {
		switch n {
		case lo:
			lo++
		case hi:
			hi--
		}
	}
	return lo, hi
}

package sym

import (
	"slices"

	"omplint/internal/ir"
)

// Decide sees no tie between "mask & 1" and "mask & 3", or between two functions of one option. Before
// a fault is reported, this file asks for more: values of the inputs for which its conditions all hold.

// ResultOf notes that an atom is an unknown function of some values.
func (a *Atom) ResultOf(arguments ...Value) { a.arguments = &arguments }

// OneOf notes the values that an atom is meant to have. A cast can give it others.
func (a *Atom) OneOf(enumerators *[]int64) { a.enumerators = enumerators }

// operands returns the values of which a is a function that cannot be computed.
func (a *Atom) operands() []Value {
	if a.arguments != nil {
		return *a.arguments
	}
	return []Value{a.X, a.Y}
}

// condition is a condition together with the unknowns that it is computed from, and the inputs behind those.
type condition struct {
	Value
	unknowns, inputs []*Atom
}

func newCondition(v Value) condition {
	c := condition{Value: v, unknowns: v.unknowns(nil)}
	for _, a := range c.unknowns {
		c.inputs = a.inputs(c.inputs)
	}
	return c
}

func (v *Poly) unknowns(list []*Atom) []*Atom {
	for i := 0; v != nil && i < len(v.Terms); i++ {
		for _, a := range v.Terms[i].Atoms {
			switch {
			case a.isComputable():
				list = a.If.unknowns(a.Y.unknowns(a.X.unknowns(list)))
			case a.Kind != Float && !slices.Contains(list, a):
				list = append(list, a)
			}
		}
	}
	return list
}

func (a *Atom) isComputable() bool {
	return (a.Kind == Operation || a.Kind == Test || a.Kind == Choice) && a.depth <= maxDepth
}

// inputs adds to a list an unknown, and all of which it is a function.
func (a *Atom) inputs(list []*Atom) []*Atom {
	if slices.Contains(list, a) {
		return list
	}
	list = append(list, a)
	for _, operand := range a.operands() {
		for _, b := range operand.unknowns(nil) {
			list = b.inputs(list)
		}
	}
	return list
}

func share(a, b []*Atom) bool {
	return slices.ContainsFunc(a, func(atom *Atom) bool { return slices.Contains(b, atom) })
}

// CanHold says whether some conditions can hold together with the facts that share an input with them.
// It is Unknown if they are related in a way that it cannot work out.
func (f Facts) CanHold(conds []Value) Answer {
	var all []condition
	var own []*Atom
	for _, v := range conds {
		for _, c := range Conjuncts(v) {
			all, own = append(all, newCondition(c)), c.unknowns(own)
		}
	}
	if len(all) == 0 {
		return Yes
	}
	all = f.withRelated(all)
	var unknowns []*Atom
	for _, c := range all {
		unknowns = c.Value.unknowns(unknowns)
	}
	answer := solve(all, unknowns)
	if answer == Yes && slices.ContainsFunc(own, func(a *Atom) bool { return a.CallersMayTest || a.isTiedToAny(unknowns) }) {
		return Unknown
	}
	return answer
}

// withRelated adds the facts that share an input with any of some conditions.
func (f Facts) withRelated(conds []condition) []condition {
	var inputs []*Atom
	seen, foreign := map[Value]bool{}, Havoc|Passing|Varying
	for _, c := range conds {
		foreign &^= c.Flags & Passing
		inputs, seen[c.Value] = append(inputs, c.inputs...), true
	}
	f.byAtom.Each(func(_ uint32, known *fact) {
		for ; known != nil; known = known.next {
			if !seen[known.cond] && !known.cond.Is(foreign) {
				seen[known.cond] = true
				if c := newCondition(known.cond); share(c.inputs, inputs) {
					conds = append(conds, c)
				}
			}
		}
	})
	return conds
}

// isTiedToAny reports whether another unknown comes from one of a's inputs. That a pointer is not null
// says nothing of what is computed from it.
func (a *Atom) isTiedToAny(others []*Atom) bool {
	inputs := a.inputs(nil)
	return !a.Address && slices.ContainsFunc(others, func(b *Atom) bool { return b != a && !b.Address && share(inputs, b.inputs(nil)) })
}

// Grant takes a condition for granted if it only rules out one value of a number. A path can still deny it.
func Grant(cond Value) {
	if a, holds := cond.literal(); a != nil && !holds && a.Kind == Test && a.Op == ir.Eq {
		a.Unlikely = true
	}
}

// WithoutGranted returns what a condition asks beyond what is taken for granted.
func WithoutGranted(cond Value) Value {
	if !cond.Mentions(func(a *Atom) bool { return a.Unlikely }) {
		return cond
	}
	rest := cond.space.One
	for _, part := range Conjuncts(cond) {
		if a, holds := part.literal(); a == nil || holds || !a.Unlikely {
			rest = And(rest, part)
		}
	}
	return rest
}

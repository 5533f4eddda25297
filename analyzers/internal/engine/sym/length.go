package sym

import (
	"cmp"

	"omplint/analyzers/internal/engine/pmap"
	"omplint/internal/ir"
)

// lengths is the atoms that a path has used in a length, and that it therefore takes to be large.
type lengths struct {
	large pmap.Map[bool]
	// differences holds the atom that stands for a length n - m, under the ID of n.
	differences pmap.Map[*Atom]
}

// AssumeLength returns the facts with the assumption that v, being a length, is large.
func (f Facts) AssumeLength(v Value) Facts {
	f.addLength(v)
	return f
}

// WithLengthsOf returns the facts with the lengths of others too.
func (f Facts) WithLengthsOf(g Facts) Facts {
	f.large.Diff(g.large, func(id uint32, _, theirs bool) {
		if theirs {
			f.large = f.large.Set(id, true)
		}
	})
	f.differences.Diff(g.differences, func(_ uint32, _, theirs *Atom) {
		if theirs != nil {
			f.addDifference(theirs)
		}
	})
	return f
}

func (l *lengths) addLength(v Value) {
	if d := v.asDifference(); d != nil {
		l.addDifference(d)
	}
	for _, t := range v.Terms {
		for _, a := range t.Atoms {
			if t.Coef > 0 && !a.Address && !a.Bool && a.Kind != Counter && !l.isLarge(a) {
				l.large = l.large.Set(a.ID, true)
				if a.Kind == Operation && a.Op == ir.Div {
					l.addLength(a.X)
				}
			}
		}
	}
}

// addDifference leaves out one that might contradict another, as m - n would n - m.
func (l *lengths) addDifference(d *Atom) {
	if cmp.Or(l.differences.Get(d.minuend.ID), l.differences.Get(d.subtrahend.ID)) == nil {
		l.differences = l.differences.Set(d.minuend.ID, d)
	}
}

func (l *lengths) isLarge(a *Atom) bool { return a.minuend != nil || l.large.Get(a.ID) }

// restate writes n as m plus the length n - m, if there is such a length, so that n is far above m.
func (l *lengths) restate(n *Atom) Value {
	if d := l.differences.Get(n.ID); d != nil {
		return d.Value.Add(d.subtrahend.Value)
	}
	return n.Value
}

// asDifference returns the atom that stands for n - m if v is a multiple of that, plus a constant.
func (v *Poly) asDifference() *Atom {
	if len(v.Terms) != 2 || v.Is(Varying|Passing) || v.degree() != 1 || v.Terms[0].Coef != -v.Terms[1].Coef {
		return nil
	}
	n, m := v.Terms[0].Atoms[0], v.Terms[1].Atoms[0]
	if v.Terms[0].Coef < 0 {
		n, m = m, n
	}
	if n.Kind != Symbol || m.Kind != Symbol || n.Address || m.Address {
		return nil
	}
	key := operation{kind: Symbol, op: ir.Sub, x: n.Value, y: m.Value}
	d := v.space.operations[key]
	if d == nil {
		d = v.space.NewAtom(Symbol, v.Flags)
		d.minuend, d.subtrahend, v.space.operations[key] = n, m, d
	}
	return d
}

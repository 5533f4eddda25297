package engine

import (
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// gate returns a condition that holds on a and not on b, and the path of the two together.
func (x *machine) gate(a, b *state) (gate value, path *branch) {
	onA, onB := x.One, x.One
	var firstA, firstB *branch
	p, q := a.path, b.path
	for p != q {
		if p.length() >= q.length() {
			onA, firstA, p = sym.And(p.cond, onA), p, p.parent
		} else {
			onB, firstB, q = sym.And(q.cond, onB), q, q.parent
		}
	}
	switch {
	case firstA == nil || firstB == nil:
		return x.NewBool(sym.Havoc | x.varying()), p
	case firstA.cond == sym.Not(firstB.cond):
		gate = firstA.cond
	case onA.Is(sym.Havoc):
		gate = sym.Not(onB)
	default:
		gate = onA
	}
	if either := sym.Or(onA, onB); either != x.One {
		p = p.then(either, ir.Span{}, true)
	}
	return gate, p
}

// joining is a join in progress.
type joining struct {
	*machine
	a, b     *state
	gate     value
	disputed []*object
}

func (x *machine) join(a, b *state) *state {
	x.entry.steps += 2
	j, s := joining{machine: x, a: a, b: b}, a.fork()
	j.gate, s.path = x.gate(a, b)
	s.facts = a.facts.Common(b.facts)
	if s.path != nil && !s.path.span.IsValid() && s.facts.Decide(s.path.cond) == sym.Unknown {
		s.facts = s.facts.Assume(s.path.cond)
	}
	s.disturbed = a.disturbed || b.disturbed
	s.defaultDevice = j.choose(a.defaultDevice, b.defaultDevice)
	if a.result != nil && b.result != nil {
		s.result = j.choose(a.result, b.result)
	}
	if len(b.atExit) > len(a.atExit) {
		s.atExit = b.atExit
	}
	s.async = j.joinAsync()
	var changes []pmap.Entry[*content]
	x.eachChange(a, b, func(o *object, inA, inB *content) {
		x.entry.steps++
		changes = append(changes, pmap.Entry[*content]{Key: o.atom.ID, Value: j.joinContent(o, inA, inB)})
	})
	s.memory = s.memory.SetAll(changes)
	for _, o := range j.disputed {
		x.obscure(s, o)
	}
	return s
}

func (j *joining) choose(v, w value) value {
	switch {
	case v == w || isUndefined(w):
		return v
	case isUndefined(v):
		return w
	case j.regrown(v, w):
		return v
	case j.regrown(w, v):
		return w
	}
	if v.Is(sym.Havoc) && w.Is(sym.Havoc) && v.Base() == nil && w.Base() == nil {
		return j.NewAtom(sym.Symbol, j.gate.Flags|v.Flags|w.Flags).Value
	}
	chosen := sym.Choose(j.gate, v, w)
	if a := chosen.Base(); a != nil && a.Kind == sym.Symbol && a != v.Base() {
		j.mayBe(j.objectAt(a), v, w)
	}
	return chosen
}

// regrown reports whether a container's new block may stand for the old one that it replaced on
// one path only.
func (j *joining) regrown(fresh, old value) bool {
	isBlock := func(v value) *object {
		if a := v.Atom(); a != nil && j.objects[a.ID] != nil && j.objects[a.ID].Class == event.Contained {
			return j.objects[a.ID]
		}
		return nil
	}
	o, replaced := isBlock(fresh), isBlock(old)
	if o == nil || replaced == nil || o.atom.ID < replaced.atom.ID {
		return false
	}
	inA, inB := j.content(j.a, replaced), j.content(j.b, replaced)
	if inA != nil && (inB != nil || len(inA.mappings) > 0) || inB != nil && len(inB.mappings) > 0 {
		return false
	}
	return (j.content(j.a, o) == nil) != (j.content(j.b, o) == nil)
}

func isUndefined(v value) bool { return v.Atom() != nil && v.Atom().Kind == sym.Undefined }

// condition joins the conditions under which something holds on each path, of which one may be 0.
// What it cannot express it leaves out.
func (j *joining) condition(onA, onB value) value {
	for _, when := range [...]value{sym.Choose(j.gate, onA, onB), sym.And(j.gate, onA), sym.And(sym.Not(j.gate), onB)} {
		if !when.Is(sym.Havoc) && when != j.Zero {
			return when
		}
	}
	return j.Zero
}

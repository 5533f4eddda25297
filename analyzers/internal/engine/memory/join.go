package memory

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// Join is the joining of the memories of two paths. What differs becomes a choice on the fork's gate.
type Join struct {
	constraint.Fork
	A, B *State

	joined   *State
	disputed []*Object
	loss     *event.Loss
}

// StartJoin makes joined, which begins as a copy of a, hold what both paths assumed. Its contents
// are those of a until Finish.
func StartJoin(joined, a, b *State, fork constraint.Fork) Join {
	joined.Path, joined.since = fork.Join(&a.Path, &b.Path), cmp.Or(a.since, b.since)
	return Join{Fork: fork, A: a, B: b, joined: joined}
}

// Finish joins the contents.
func (j *Join) Finish() {
	var changes []pmap.Entry[*Content]
	EachChange(j.A, j.B, func(o *Object, inA, inB *Content) {
		j.clock().Steps++
		changes = append(changes, pmap.Entry[*Content]{Key: o.Atom.ID, Value: j.content(o, inA, inB)})
	})
	j.joined.contents = j.joined.contents.SetAll(changes)
	// This comes after any read of the two paths, which may add to their aliases.
	j.joined.InheritAliases(j.A)
	j.joined.InheritAliases(j.B)
	for _, o := range j.disputed {
		j.joined.Invalidate(o, j.whyDisputed(o.Host()))
	}
}

// Dispute notes that the paths disagree on o in a way that no choice expresses. It becomes unknown.
func (j *Join) Dispute(o *Object) { j.disputed = append(j.disputed, o) }

func (j *Join) clock() *point.Clock { return j.A.heap.clock }

func (j *Join) disagreement() *event.Loss {
	if j.loss == nil {
		j.loss = j.clock().LossAt(event.PathsDisagree, j.Span)
	}
	return j.loss
}

// whyDisputed prefers the reason for which o is unknown on one path already.
func (j *Join) whyDisputed(o *Object) *event.Loss {
	return cmp.Or(j.A.originOf(o).why, j.B.originOf(o).why, j.disagreement())
}

// Choose returns the value that is v on A and w on B.
func (j *Join) Choose(v, w sym.Value) sym.Value {
	switch {
	case v == w || IsUndefined(w):
		return v
	case IsUndefined(v):
		return w
	case j.regrown(v, w):
		return v
	case j.regrown(w, v):
		return w
	}
	if v.Is(sym.Havoc) && w.Is(sym.Havoc) && v.Base() == nil && w.Base() == nil {
		return j.clock().NewAtom(sym.Symbol, j.Gate.Flags|v.Flags|w.Flags).Value
	}
	chosen := sym.Choose(j.Gate, v, w)
	if a := chosen.Base(); a != nil && a != v.Base() {
		if j.A.heap.origin(a).why == nil && a != w.Base() {
			j.A.heap.setOrigin(a, origin{why: j.disagreement()})
		}
		if a.Kind == sym.Symbol {
			j.joined.addAliases(a.ID, slices.Concat(j.A.knownTargets(v), j.B.knownTargets(w)))
		}
	}
	return chosen
}

// regrown reports whether a container's new block may stand for the old one that it replaced on
// one path only.
func (j *Join) regrown(fresh, old sym.Value) bool {
	blockAt := func(v sym.Value) *Object {
		if a := v.Atom(); a != nil {
			if o := j.A.heap.objects.get(a.ID); o != nil && o.Class == event.Contained {
				return o
			}
		}
		return nil
	}
	o, replaced := blockAt(fresh), blockAt(old)
	if o == nil || replaced == nil || o.Atom.ID < replaced.Atom.ID {
		return false
	}
	inA, inB := j.A.Content(replaced), j.B.Content(replaced)
	inUse := func(c *Content) bool { return c != nil && c.Annotation != nil && c.Annotation.IsInUse() }
	if inA != nil && inB != nil || inUse(inA) || inUse(inB) {
		return false
	}
	return (j.A.Content(o) == nil) != (j.B.Content(o) == nil)
}

func (j *Join) content(o *Object, inA, inB *Content) *Content {
	var c Content
	switch {
	case inA == nil && inB == nil:
		return nil
	case inA == nil:
		c = *inB
	case inB == nil:
		c = *inA
	default:
		c = Content{Cells: j.cells(o, inA.Cells, inB.Cells), Escaped: cmp.Or(inA.Escaped, inB.Escaped), ComputedFloats: inA.ComputedFloats || inB.ComputedFloats}
		if c.Elements = inA.Elements; len(inB.Elements) > len(inA.Elements) {
			c.Elements = inB.Elements
		}
		c.Annotation = j.A.heap.annotator.Join(j, o, inA, inB)
		if inA.Size != nil && inB.Size != nil {
			c.Size = j.Choose(inA.Size, inB.Size)
		}
	}
	if o.Class == event.Contained && (inA == nil || inB == nil) {
		c.Size = nil
	}
	if !o.IsAutomatic() {
		c.Exists = j.Condition(j.existence(inA), j.existence(inB))
	}
	return &c
}

func (j *Join) existence(c *Content) sym.Value {
	if c == nil {
		return j.clock().Zero
	}
	return cmp.Or(c.Exists, j.clock().One)
}

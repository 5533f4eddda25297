// Package constraint holds what one path through the program has assumed, and compares byte ranges
// under those assumptions.
//
// After "if (n > 4)" a Path knows that n > 4, and so that the bytes [0, 4) lie inside [0, n). Each
// relation holds only where it can be shown: two ranges may be neither Disjoint nor Overlapping.
package constraint

import (
	"iter"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Path is the assumptions of one path, or of several that were joined. A copy of it is a fork.
type Path struct {
	Facts sym.Facts
	// Branch is the newest branch that the path took, or nil.
	Branch *Branch
}

// Branch is a condition under which a path forked from others. Paths share their older branches.
type Branch struct {
	Cond sym.Value
	// Span is the test in the program. It is invalid for a fork that the engine made up.
	Span   ir.Span
	Taken  bool
	Parent *Branch
	depth  int
	// decides holds the addresses of the objects in which the path differs, by this branch, from one that
	// stays apart. needed says that the fault which is being described rests on it.
	decides []*sym.Atom
	needed  bool
	// example is one way through the program's own branches to a fork that was made up, or nil.
	example *Branch
}

// Then returns the branch that follows b, which may be nil.
func (b *Branch) Then(cond sym.Value, span ir.Span, taken bool) *Branch {
	return &Branch{Cond: cond, Span: span, Taken: taken, Parent: b, depth: b.Len() + 1}
}

// Len counts the branches up to and including b, which may be nil.
func (b *Branch) Len() int {
	if b == nil {
		return 0
	}
	return b.depth
}

// Since yields the branches that were taken after an earlier one, which may be nil, newest first.
func (b *Branch) Since(earlier *Branch) iter.Seq[*Branch] {
	return func(yield func(*Branch) bool) {
		for at := b; at.Len() > earlier.Len() && yield(at); at = at.Parent {
		}
	}
}

// SharedWith returns the newest branch that b and another have both taken. Any of the three may be nil.
func (b *Branch) SharedWith(other *Branch) *Branch {
	for b != other {
		if b.Len() < other.Len() {
			b, other = other, b
		}
		b = b.Parent
	}
	return b
}

// OnLostValue returns the newest branch since an earlier one that tests a value which was lost, or
// nil. No run of the program need take such a branch.
func (b *Branch) OnLostValue(earlier *Branch) *Branch {
	for at := range b.Since(earlier) {
		if at.Cond.Is(sym.Havoc) && !at.Cond.Is(sym.Varying) {
			return at
		}
	}
	return nil
}

// Feasible reports whether something that holds only under a condition may be reported on this path.
func (p *Path) Feasible(when sym.Value) bool {
	return p.Facts.Admits(when, sym.Havoc|sym.Passing|sym.Varying)
}

// NoteLength notes that the program uses v as a length, which may then be taken to be large.
func (p *Path) NoteLength(v sym.Value) { p.Facts = p.Facts.AssumeLength(v) }

// Rewind takes back the branches that were taken after an earlier point of the same path.
func (p *Path) Rewind(earlier Path) {
	p.Facts, p.Branch = earlier.Facts.WithLengthsOf(p.Facts), earlier.Branch
}

// Equal says whether two numbers, such as those of two devices, are the same.
func (p *Path) Equal(a, b sym.Value) sym.Answer {
	if a == b {
		return sym.Yes
	}
	if d := p.Facts.Simplify(a.Sub(b)); d.IsConst() && d.Const == 0 {
		return sym.Yes
	} else if d.Is(sym.Havoc | sym.Derived) {
		return sym.Unknown
	}
	if p.Facts.Below(a, b) || p.Facts.Below(b, a) {
		return sym.No
	}
	return p.Facts.Decide(sym.Not(sym.Truth(a.Sub(b))))
}

// Alternatives returns the values that v may have, one for each path that was joined.
func (p *Path) Alternatives(v sym.Value) []sym.Value {
	v = p.Facts.Simplify(v)
	if a := v.Atom(); a != nil && a.Kind == sym.Choice && !a.Bool {
		return append(p.Alternatives(a.X), p.Alternatives(a.Y)...)
	}
	return []sym.Value{v}
}

package constraint

import (
	"iter"
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// This file keeps track of the branches on which a fault rests. Nothing in it decides what a path does.

// NoteApart notes that two paths stay apart because they differ in the objects at some addresses.
func NoteApart(a, b *Path, objects []*sym.Atom) {
	common := a.Branch.SharedWith(b.Branch)
	for _, newest := range [...]*Branch{a.Branch, b.Branch} {
		own := slices.Collect(newest.Since(common))
		for _, o := range objects {
			// What the path has tested since it was first kept apart has no part in the difference.
			if len(own) > 0 && !slices.Contains(own[len(own)-1].decides, o) {
				for _, branch := range own {
					branch.decides = append(branch.decides, o)
				}
			}
		}
	}
}

// Needing returns b, which may be nil, followed by a condition that a fault needs. through is the
// branches that the condition stands for, or nil.
func (b *Branch) Needing(when sym.Value, through *Branch) *Branch {
	b = b.Then(when, ir.Span{}, true)
	b.needed, b.example = true, through
	return b
}

// Deciding yields the branches up to b on which a fault of the object at an address rests, newest first.
func (b *Branch) Deciding(object *sym.Atom) iter.Seq[*Branch] {
	return func(yield func(*Branch) bool) {
		for at := range b.Since(nil) {
			if (at.needed || slices.Contains(at.decides, object)) && !yield(at) {
				return
			}
		}
	}
}

// Tests returns the program's own branches for which b stands, newest first.
func (b *Branch) Tests() (tests []*Branch) {
	if b.Span.IsValid() {
		return []*Branch{b}
	}
	for at := range b.example.Since(nil) {
		tests = append(tests, at.Tests()...)
	}
	return tests
}

// Through returns the branches that a joined condition stands for. onA and onB are the condition on each
// path, and either may be 0. earlier is the branches that it stood for before the join.
func (f Fork) Through(earlier *Branch, onA, onB sym.Value) *Branch {
	switch never := f.space.Zero; {
	case f.Condition(onA, onB) == f.space.One:
		return nil
	case onB == never:
		return earlier.extended(f.newestA, f.common)
	case onA == never:
		return earlier.extended(f.newestB, f.common)
	}
	return earlier
}

// extended returns b followed by the first few branches that a path took since another.
func (b *Branch) extended(newest, since *Branch) *Branch {
	const most = 6
	if newest == since || b.Len() >= most {
		return b
	}
	if b = b.extended(newest.Parent, since); b.Len() < most {
		b = b.Then(newest.Cond, newest.Span, newest.Taken)
		b.example = newest.example
	}
	return b
}

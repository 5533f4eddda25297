package constraint

import (
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// Fork is where two paths, A and B, parted.
type Fork struct {
	// Gate is a condition that holds on A and not on B.
	Gate sym.Value
	// Span is the test at which they parted. It may be invalid.
	Span ir.Span

	space  *sym.Space
	branch *Branch
	// common is the last branch that both took.
	common, newestA, newestB *Branch
}

// FindFork finds where two paths parted. If no condition tells them apart, the gate is a new Havoc
// condition that also has the given flags.
func FindFork(space *sym.Space, a, b *Path, flags sym.Flags) Fork {
	onA, onB := space.One, space.One
	var firstA, firstB *Branch
	p, q := a.Branch, b.Branch
	for p != q {
		if p.Len() >= q.Len() {
			onA, firstA, p = sym.And(p.Cond, onA), p, p.Parent
		} else {
			onB, firstB, q = sym.And(q.Cond, onB), q, q.Parent
		}
	}
	fork := Fork{space: space, branch: p, common: p, newestA: a.Branch, newestB: b.Branch}
	switch {
	case firstA == nil || firstB == nil:
		fork.Gate = space.NewBool(sym.Havoc | flags)
		return fork
	case firstA.Cond == sym.Not(firstB.Cond):
		fork.Gate = firstA.Cond
	case onA.Is(sym.Havoc):
		fork.Gate = sym.Not(onB)
	default:
		fork.Gate = onA
	}
	fork.Span = firstA.Span
	if either := sym.Or(onA, onB); either != space.One {
		fork.branch = p.Then(either, ir.Span{}, true)
		fork.branch.example = fork.branch.example.extended(a.Branch, p)
	}
	return fork
}

// Join returns what holds on both of the fork's paths.
func (f Fork) Join(a, b *Path) Path {
	joined := Path{Facts: a.Facts.Common(b.Facts), Branch: f.branch}
	if f.branch != nil && !f.branch.Span.IsValid() && joined.Facts.Decide(f.branch.Cond) == sym.Unknown {
		joined.Facts = joined.Facts.Assume(f.branch.Cond)
	}
	return joined
}

// Condition joins the conditions under which something holds on each path, of which one may be 0.
// It leaves out a path that only a lost value could select.
func (f Fork) Condition(onA, onB sym.Value) sym.Value {
	for _, when := range [...]sym.Value{sym.Choose(f.Gate, onA, onB), sym.And(f.Gate, onA), sym.And(sym.Not(f.Gate), onB)} {
		if !when.Is(sym.Havoc) && when != f.space.Zero {
			return when
		}
	}
	return f.space.Zero
}

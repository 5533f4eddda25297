package access

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// This file works out which bytes an access touches over all passes of the loops around it.

// Footprint sweeps an access over the loops around it, under the branches that it took since the
// start of its summary.
func (x *Checker) Footprint(s *machine.State, a *machine.Access, start *constraint.Branch) *constraint.Footprint {
	f := &constraint.Footprint{When: cmp.Or(a.When, x.One)}
	sweep := sym.Sweep{Offset: a.Offset, Size: cmp.Or(a.Size, x.One), Over: sym.Varying}
	for branch := range a.Branch.Since(start) {
		for _, guard := range sym.Conjuncts(branch.Cond) {
			if guard.Is(sym.Varying) {
				sweep.Guards = append(sweep.Guards, guard)
			} else {
				f.When = sym.And(f.When, guard)
			}
		}
	}
	breaks, isGuarded := false, len(sweep.Guards) > 0
	for l := a.Loop; l != nil && l.Counter != nil; l = l.Outer {
		if breaks = breaks || l.Breaks || l.Trips == nil; l.Trips != nil {
			sweep.Running = append(sweep.Running, l.Counter)
		}
		if l.Bound != nil {
			sweep.Guards, sweep.Striding = append(sweep.Guards, l.Bound), append(sweep.Striding, l.Counter)
		}
	}
	e := s.Facts.Extent(sweep)
	hull := constraint.Interval{Lo: e.Lo, Hi: e.Hi}
	if x.WorkItem != nil && a.Size != nil {
		if f.Pattern = constraint.NewPattern(a.Offset, sweep.Guards); e.Presumes {
			hull = withinRange(s, sweep, hull)
		}
	}
	f.Maybe = breaks || isGuarded
	if f.Reach = s.Hull(hull, sym.Passing); a.Size == nil || e.Launched {
		// A launch is often sized for one input only, for which it covers all the rest.
		f.Reach.Hi = nil
	}
	if e.Tight && !breaks {
		f.Exact = &hull
	}
	f.Sets = []constraint.ByteSet{{Interval: hull, Sparse: !e.Dense, Lattice: e.Lattice}}
	if a.Rows != nil {
		f.Sets = rowSets(hull, a)
	} else if e.Tight && !e.Dense && !a.Offset.HasUnit() && !sweep.Size.Is(sym.Varying) {
		first, last := constraint.Sized(e.Lo, sweep.Size), constraint.Interval{Lo: e.Hi.Sub(sweep.Size), Hi: e.Hi}
		f.Sets = append(f.Sets, constraint.Dense(first), constraint.Dense(last))
	} else if !e.Tight && !a.Offset.HasUnit() && a.Size != nil && !a.Size.Is(sym.Varying) {
		if offset := inFirstPasses(s, a, start); offset != nil {
			f.Sets = append(f.Sets, constraint.Dense(constraint.Sized(offset, a.Size)))
		}
	}
	return f
}

// rowSets returns what an access to rows, all within a hull, is known to touch.
func rowSets(hull constraint.Interval, a *machine.Access) []constraint.ByteSet {
	if a.Offset.Is(sym.Varying) || a.Size.Is(sym.Varying) {
		return []constraint.ByteSet{{Interval: hull, Sparse: true}}
	}
	return []constraint.ByteSet{
		{Interval: hull, Sparse: true, Lattice: sym.Runs(a.Offset, a.Rows.Width, a.Rows.Pitch, a.Rows.Count)},
		constraint.Dense(constraint.Sized(a.Offset, a.Rows.Width)),
		constraint.Dense(constraint.Sized(a.Offset.Add(a.Size).Sub(a.Rows.Width), a.Rows.Width)),
	}
}

// inFirstPasses returns the offset of an access in the first pass of all its loops, or nil if that is
// not known or a test may keep it from happening then.
func inFirstPasses(s *machine.State, a *machine.Access, start *constraint.Branch) sym.Value {
	isLoopTest := func(branch *constraint.Branch) bool {
		for l := a.Loop; l != nil && l.Counter != nil; l = l.Outer {
			if test, ok := l.Header.Exit.(*ir.Branch); ok && test.Span == branch.Span {
				return true
			}
		}
		return false
	}
	for branch := range a.Branch.Since(start) {
		if answer := s.Facts.Decide(branch.Cond.InFirstPass()); branch.Cond.Is(sym.Varying) && (answer == sym.No || answer == sym.Unknown && !isLoopTest(branch)) {
			return nil
		}
	}
	if offset := a.Offset.InFirstPass(); !offset.Is(sym.Varying | sym.Havoc) {
		return offset
	}
	return nil
}

// withinRange cuts the bytes that a sweep's guards allow down to those that a queued kernel's range
// reaches. In "if (first + i < n)" that ends at n only for the last of several chunks.
func withinRange(s *machine.State, sweep sym.Sweep, guarded constraint.Interval) constraint.Interval {
	if len(sweep.Guards) == 0 || len(sweep.Striding) > 0 || guarded.Hi == nil {
		return guarded
	}
	sweep.Guards = nil
	// A range such as ceil(n / 256.0) is taken to be made for the guard.
	isRounded := func(a *sym.Atom) bool { return a.FromFloat }
	if end := s.Facts.Extent(sweep).Hi; end != nil && !end.Mentions(isRounded) && !s.Facts.AtMost(guarded.Hi, end) {
		guarded.Hi = sym.Choose(sym.Compare(ir.Lt, end, guarded.Hi), end, guarded.Hi)
	}
	return guarded
}

package access

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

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

package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A loop whose count is unknown is taken to run. But a caller may well pass a count of 0, and then
// nothing in the loop waits for the work that was queued before it.

// keepUnwaited leaves pending, in case the loop is empty, the earlier operations that it has completed.
func (r *loopRun) keepUnwaited(earlier []*pending.Operation, exits []edge) {
	count := r.parameterCount(len(earlier) > 0)
	if count == nil {
		return
	}
	isEmpty := sym.Compare(ir.Le, r.loop.Trips, r.Zero)
	test := (*constraint.Branch)(nil).Then(isEmpty, r.loop.Header.Exit.(*ir.Branch).Span, false)
	for _, exit := range exits {
		work := exit.state.Pending()
		for _, op := range earlier {
			// Work that another loop has started may be as much as this one waits for.
			if r.leavesByTest(exit) && op.LoopDepth < r.loop.Depth() && work.Find(op.ID) == nil && !op.DependsOn(count) {
				work.KeepIf(op, test)
			}
		}
	}
}

// parameterCount returns the unknown number that the loop's passes go by, if its test takes it from a
// parameter and there is work that it may wait for.
func (r *loopRun) parameterCount(hasWork bool) (count *sym.Atom) {
	l := r.loop
	if !hasWork || l.Trips == nil || l.Breaks || l.Traits&flow.Waits == 0 || l.Trips.Flags != 0 || l.Trips.Const > 0 {
		return nil
	}
	l.Header.Exprs(func(e ir.Expr) {
		if a := l.Trips.Plus(-l.Trips.Const).Atom(); a != nil && a.Kind == sym.Symbol && slices.Contains(r.Frame.Function.Params, flow.VariableAt(e).Local) {
			count = a
		}
	})
	return count
}

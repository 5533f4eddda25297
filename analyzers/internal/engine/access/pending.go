package access

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// checkPending records an access in the operation that makes it, or else holds it against all
// that are pending.
func (x *Checker) checkPending(s *machine.State, a *machine.Access, footprint *constraint.Footprint) {
	work := s.Pending()
	if a.Possible || x.Operation == nil && len(work.Operations) == 0 || !s.Feasible(footprint.When) {
		return
	}
	u := pending.Use{Object: a.Object.Host(), Write: a.Write, Exclusive: a.Exclusive, Span: a.Span, Name: ir.Spell(a.Addr)}
	switch {
	case a.Object.IsCopy():
		u.Device = cmp.Or(a.Object.Space, s.DefaultDevice)
	case a.AnyCopy:
		u.Device = x.Kernel.Device
	}
	if op := x.Operation; op != nil {
		if u.Hazard = op.Pageable; u.Device != nil || u.Object.Kind == memory.DeviceOnly || s.Devices().IsPinned(u.Object) {
			u.Hazard = op.Hazard
		}
		for _, u.ByteSet = range footprint.Sets {
			work.AddUse(op, u)
		}
		return
	}
	for _, op := range work.Operations {
		i := slices.IndexFunc(op.Uses, func(earlier pending.Use) bool {
			return slices.ContainsFunc(footprint.Sets, func(set constraint.ByteSet) bool { u.ByteSet = set; return work.Conflict(earlier, u) })
		})
		if i < 0 || !s.Feasible(op.When) {
			continue
		}
		if s := s.Given(sym.And(op.When, footprint.When), op.Through); x.IsNewFault(s, u.Object, journal.Key{Kind: journal.HostConflict, At: a.Span, Other: op.Span}) {
			found := event.HostConflict{Fault: x.PendingFault(s, u.Object, op, op.Uses[i], a.Span, u.Name), Operation: x.Describe(op, op.Uses[i]), Write: a.Write}
			found.Function, found.Certain = a.Frame.Function.Callee.Name, found.Certain && !footprint.Maybe
			x.Journal.Log.HostConflicts = append(x.Journal.Log.HostConflicts, found)
		}
	}
}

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
	"omplint/internal/model"
)

// checkPending records an access in the operation that makes it. Outside any operation, it checks the
// access against all that are pending.
func (x *Checker) checkPending(s *machine.State, a *machine.Access, footprint *constraint.Footprint) {
	work := s.Pending()
	if a.Possible || x.Operation == nil && len(work.Operations) == 0 || !s.Feasible(footprint.When) {
		return
	}
	u := pending.Use{Object: a.Object.Host(), Write: a.Write && !a.Unchanged, Exclusive: a.Exclusive, Span: a.Span, Name: ir.Spell(a.Addr)}
	switch {
	case a.Object.IsCopy():
		u.Device = cmp.Or(a.Object.Space, s.DefaultDevice)
	case a.AnyCopy:
		u.Device = x.Kernel.Device
	}
	if op := x.Operation; u.IsOnDevice() && len(work.Operations) > 0 && (op == nil || !op.IsPlain()) {
		x.Rely(machine.Reliance{MeetsDeviceWork: true})
	}
	if op := x.Operation; op != nil {
		if u.Hazard = hazardOf(s, op, u); x.WorkItem != nil {
			u.Pattern, u.When = footprint.Pattern, footprint.When
		}
		for _, u.ByteSet = range footprint.Sets {
			work.AddUse(op, u)
		}
		return
	}
	a.Object.SharedAtomically = a.Object.SharedAtomically || a.Exclusive && work.Touches(a.Object)
	for _, op := range work.Operations {
		i := slices.IndexFunc(op.Uses, func(earlier pending.Use) bool {
			return earlier.Object == u.Object && disturbs(s, a, footprint.Sets, op, earlier, u)
		})
		if i < 0 {
			continue
		}
		when := sym.And(op.When, footprint.When)
		if !s.Feasible(when) {
			continue
		}
		if s := s.Given(when, op.Through); x.IsNewFault(s, u.Object, journal.Key{Kind: journal.HostConflict, At: a.Span, Other: op.Span}) {
			found := event.HostConflict{Fault: x.PendingFault(s, u.Object, op, op.Uses[i], a.Span, u.Name), Operation: x.Describe(op, op.Uses[i]), Write: a.Write}
			found.Signals = (a.Volatile || a.Object.SharedAtomically) && s.Devices().IsPinned(u.Object)
			found.Function, found.Certain = a.Frame.Function.Callee.Name, found.Certain && !footprint.Maybe
			// A test whose value was lost may be the one that keeps this access to the paths that waited.
			found.Doubtful = found.Doubtful || op.When != x.One && s.Branch.OnLostValue(op.Start.Branch) != nil
			// The host reaches a device's storage only through some library.
			found.Certain = found.Certain && (!u.IsOnDevice() || !work.OthersMayWaitFor(op, u))
			x.Journal.Log.HostConflicts = append(x.Journal.Log.HostConflicts, found)
		}
	}
}

// disturbs reports whether an access, as the use u of some sets of bytes, conflicts with an operation's earlier use.
func disturbs(s *machine.State, a *machine.Access, sets []constraint.ByteSet, op *pending.Operation, earlier, u pending.Use) bool {
	return slices.ContainsFunc(sets, func(set constraint.ByteSet) bool {
		if u.ByteSet = set; isWhole(s, a.Object, set) && !earlier.IsEmpty() {
			// Wherever the operation's bytes lie, they are among these.
			u.ByteSet = constraint.Dense(constraint.Interval{})
		}
		return s.Pending().Conflict(earlier, u) || comesRound(s, a, op, earlier, u)
	})
}

// isWhole reports whether a set is all the bytes of o.
func isWhole(s *machine.State, o *memory.Object, set constraint.ByteSet) bool {
	c := s.Content(o)
	return !set.Sparse && !o.IsCopy() && c != nil && c.Size != nil && set.Lo == c.Size.Times(0) && set.Hi == c.Size && !set.Is(sym.Havoc)
}

// hazardOf returns how grave it is to disturb a use of an operation.
func hazardOf(s *machine.State, op *pending.Operation, u pending.Use) model.Hazard {
	if u.Device != nil || u.Object.Kind == memory.DeviceOnly || s.Devices().IsPinned(u.Object) {
		return op.Hazard
	}
	return op.Pageable
}

// Keep notes that the running operation needs the storage of a buffer to live, but not to be left alone.
func (x *Checker) Keep(s *machine.State, b machine.Buffer) {
	o, _ := s.Resolve(b.Address)
	if o == nil || x.Operation == nil || o.Constant != nil {
		return
	}
	u := pending.Use{Object: o.Host(), LifetimeOnly: true, Kept: true, Span: b.Span, Name: ir.Spell(b.Addr)}
	u.Hazard = hazardOf(s, x.Operation, u)
	s.Pending().AddUse(x.Operation, u)
}

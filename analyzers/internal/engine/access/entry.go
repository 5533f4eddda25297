package access

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file checks what an entry owes the others: to fetch before it reads, and to send what it writes.

// owed is a fault that stands only if no path of the entry makes the copy.
type owed struct {
	event.BadRead
	object *memory.Object
}

// noteUnfetched notes a read of what began with the device's copy newer.
func (x *reads) noteUnfetched(s *machine.State, r read) {
	if !slices.ContainsFunc(x.unfetched, func(o owed) bool { return o.object == r.Object }) {
		bad := event.BadRead{Fault: faultOf(x.Machine, s, r.Object, r.Access, false), Kind: event.HostStale}
		x.placeOutsideWrappers(&bad.Fault, r.Frame)
		x.unfetched = append(x.unfetched, owed{bad, r.Object})
	}
}

// CheckSent notes a mapped object that the entry returns with the host's copy newer.
func (x *Checker) CheckSent(s *machine.State, o *memory.Object) {
	if x.Seeds.SendAfter(o) == nil {
		return
	}
	u := s.Devices().Usage(o)
	for _, m := range u.Mappings {
		for _, stale := range m.Stale {
			if stale.Defect == device.BehindHost && !stale.Initial && s.Feasible(stale.When) {
				bad := event.BadRead{Fault: x.Fault(s, o, stale.Write, "", false), Kind: event.DeviceStale, Write: stale.Write}
				step, frame := u.Trail.Find(stale.Write)
				bad.Name = step.Name
				x.reads.placeOutsideWrappers(&bad.Fault, frame)
				x.reads.unsent = append(x.reads.unsent, owed{bad, o})
				return
			}
		}
	}
}

// placeOutsideWrappers moves a fault out to the call of the wrapper's method in which it happens.
func (x *reads) placeOutsideWrappers(f *event.Fault, in *point.Frame) {
	for ; in != nil; in = in.Caller {
		if f.Function = in.Function.Callee.Name; in.Caller == nil || !x.worksOnArguments(in.Function) {
			return
		}
		f.At, f.Name = in.Call, ""
	}
}

// worksOnArguments reports whether a function's callers choose its storage: it is a wrapper's
// method, or is given no record at all.
func (x *reads) worksOnArguments(f *ir.Function) bool {
	return !slices.ContainsFunc(f.Callee.Params, func(t *ir.Type) bool {
		record := flow.RecordAt(t)
		return record != nil && x.Census.Places().NamesParts(record)
	}) && len(f.Params) > 0
}

func (x *reads) logOwed(list []owed, basisOf func(*memory.Object) *event.Basis) {
	for _, o := range list {
		if o.Basis = basisOf(o.object); o.Basis != nil && x.Journal.IsNew(journal.Key{Kind: journal.BadRead, At: o.At, Name: o.Basis.Class}) {
			o.Storage.Name = o.Basis.Class
			x.Journal.Log.BadReads = append(x.Journal.Log.BadReads, o.BadRead)
		}
	}
}

package access

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

// This file checks that an entry keeps both copies in step: it fetches before it reads, and sends what it writes.

// missingCopy is a fault that stands only if no path of the entry makes the copy.
type missingCopy struct {
	event.BadRead
	object *memory.Object
}

// noteUnfetched notes a host read of an object whose device copy was newer when the entry began.
func (x *reads) noteUnfetched(s *machine.State, r read) {
	if !x.Seeds.WasHandedOver(s.Memory(), r.Object) && !slices.ContainsFunc(x.unfetched, func(o missingCopy) bool { return o.object == r.Object }) {
		bad := event.BadRead{Fault: faultOf(x.Machine, s, r.Object, r.Access, false), Kind: event.HostStale}
		x.PlaceOutsideWrappers(&bad.Fault, r.Frame)
		x.unfetched = append(x.unfetched, missingCopy{bad, r.Object})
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
			if stale.Defect == device.BehindHost && stale.Fill != x.Zero && s.Feasible(stale.When) {
				bad := event.BadRead{Fault: x.Fault(s, o, stale.Write, "", false), Kind: event.DeviceStale, Write: stale.Write}
				step, frame := u.Trail.Find(stale.Write)
				bad.Name = step.Name
				x.PlaceOutsideWrappers(&bad.Fault, frame)
				x.reads.unsent = append(x.reads.unsent, missingCopy{bad, o})
				return
			}
		}
	}
}

func (x *reads) logMissingCopies(list []missingCopy, basisOf func(*memory.Object) *event.Basis) {
	for _, o := range list {
		if o.Basis = basisOf(o.object); o.Basis != nil && x.Journal.IsNew(journal.Key{Kind: journal.BadRead, At: o.At, Name: o.Basis.Class}) {
			o.Storage.Name = o.Basis.Class
			x.Journal.Log.BadReads = append(x.Journal.Log.BadReads, o.BadRead)
		}
	}
}

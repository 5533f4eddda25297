package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// dropPointer is called when a copy of a pointer goes, which may have been the last.
func (x *references) dropPointer(s *machine.State, pointer sym.Value) {
	if x.Quiet || x.Summary != nil || pointer == nil || pointer.Base() == nil {
		return
	}
	held, _ := s.Resolve(pointer)
	for _, o := range s.Targets(pointer, nil) {
		if o.Tracked && o != held {
			// The pointer only may have led to it.
			continue
		}
		if !x.InModel {
			x.checkLost(s, o)
		} else if o.Tracked && !slices.Contains(x.dropped, o) {
			x.dropped = append(x.dropped, o)
		}
	}
}

// DeferLeaks puts off the search for leaks while a model runs, since its variables may hold pointers that
// memory does not. The returned function makes the search, on the paths that leave the call.
func (x *Set) DeferLeaks() (check func([]*machine.State)) {
	outer := x.references.dropped
	x.references.dropped = nil
	return func(ends []*machine.State) {
		for _, o := range x.references.dropped {
			for _, s := range ends {
				x.references.checkLost(s, o)
			}
		}
		x.references.dropped = outer
	}
}

// checkLost logs an object that must be freed or unmapped, and to which no pointer leads.
func (x *references) checkLost(s *machine.State, o *memory.Object) {
	isBlock := o.Tracked && o.Global == nil && !o.Adopted || o.Class == event.DeviceHeap && o.Space != nil
	if o.Class != event.Heap && !isBlock {
		return
	}
	c, since := s.Content(o), s.Branch.SharedWith(o.BornOn)
	if !isBlock {
		since = nil
	}
	if c == nil || c.Escaped != nil || !isBlock && !device.UsageOf(c).IsInUse() || s.Branch.OnLostValue(since) != nil || isPointedTo(s, o) {
		return
	}
	exiting := x.Frame.MainReturn()
	switch {
	case !isBlock && exiting == nil && x.Exit == nil:
		x.noteKept(s, o, c, x.Span(), event.KeptPointerLost)
		s.Invalidate(o, x.Loss(event.AfterFault))
	case isBlock && (exiting == nil || exiting.Last) && mayExist(s, c) && !x.Frame.IsUncaught() && !s.RestsOnLostNull(since) && !s.LeavesOnFailedCheck():
		if s := whileItExists(s, c); x.IsNewFaultOfCalls(s, o, journal.Key{Kind: journal.DeviceLeak, At: o.Born, Call: o.Asked.Span}) {
			x.Journal.Log.DeviceLeaks = append(x.Journal.Log.DeviceLeaks, event.DeviceLeak{Fault: x.Fault(s, o, x.Span(), "", true), AtExit: exiting != nil || x.Exit != nil})
		}
	}
}

func isPointedTo(s *machine.State, o *memory.Object) bool {
	return s.HoldsPointerTo(o) || s.LeadsTo(s.Result, o)
}

package effect

import (
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// dropPointer is called when a copy of a pointer goes, which may have been the last.
func (x *references) dropPointer(s *machine.State, pointer sym.Value) {
	if x.Quiet || x.InModel || x.Summary != nil || pointer == nil || pointer.Base() == nil || s.Branch.OnLostValue(nil) != nil {
		return
	}
	for _, o := range s.Targets(pointer, nil) {
		if o.Class != event.Heap && (o.Class != event.DeviceHeap || o.Space == nil) {
			continue
		}
		c := s.Content(o)
		if c == nil || c.Escaped != nil || o.Class == event.Heap && !device.UsageOf(c).IsInUse() || isPointedTo(s, o) {
			continue
		}
		exiting := x.Frame.MainReturn()
		switch {
		case o.Class == event.Heap && exiting == nil && x.Exit == nil:
			x.noteKept(s, o, c, x.Span(), event.KeptPointerLost)
			s.Invalidate(o, x.Loss(event.AfterFault))
		case o.Class == event.DeviceHeap && (exiting == nil || exiting.Last) && mayExist(s, c):
			if s := whileItExists(s, c); x.IsNewFault(s, o, journal.Key{Kind: journal.DeviceLeak, At: o.Born}) {
				x.Journal.Log.DeviceLeaks = append(x.Journal.Log.DeviceLeaks, event.DeviceLeak{Fault: x.Fault(s, o, x.Span(), "", true)})
			}
		}
	}
}

func isPointedTo(s *machine.State, o *memory.Object) bool {
	return s.HoldsPointerTo(o) || s.LeadsTo(s.Result, o)
}

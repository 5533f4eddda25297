package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/pmap"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// This file is about queued work that stays on a device. Other libraries and runtimes use the same
// storage and often the same queues, so more may order it than is in sight.

// IsOnDevice reports whether the storage lies where the host cannot reach it.
func (u Use) IsOnDevice() bool { return u.Device != nil || u.Object.Kind == memory.DeviceOnly }

// staysOnDevice reports whether op is queued work that moves nothing to or from the host.
func (op *Operation) staysOnDevice() bool {
	onHost := func(u Use) bool { return !u.IsOnDevice() }
	return op.Task == nil && op.Queue != nil && len(op.Uses) > 0 && (op.InDeviceSpace || op.IsKernel || !slices.ContainsFunc(op.Uses, onHost))
}

// Allocates reports whether o is a device's block that op makes in its turn.
func (op *Operation) Allocates(o *memory.Object) bool {
	return o.Class == event.DeviceHeap && o.Born == op.Span && op.Touches(o)
}

// HasQueues reports whether the path has made any handle, or has work pending in a queue.
func (s *State) HasQueues() bool {
	return s.handles != pmap.Map[*Handle]{} || slices.ContainsFunc(s.Operations, func(op *Operation) bool { return op.Queue != nil })
}

// Share notes that code out of sight has got a value, which may be a queue, and may give it to any runtime.
func (s *State) Share(v sym.Value) {
	if h := s.Handle(v); h != nil && !h.Shared {
		shared := *h
		shared.Shared = true
		s.handles = s.handles.Set(v.Atom().ID, &shared)
	}
}

// DropDoubtfulUses trims a device library's operation while it is being built. If its queue may be another
// runtime's, only the uses of storage that the host shares can prove a fault.
func (s *State) DropDoubtfulUses(op *Operation) {
	if h := s.Handle(op.Queue); op.InDeviceSpace && op.Queue != nil && (!s.isIdentified(op.Queue) || h != nil && h.Shared) {
		op.Uses = plist.Filter(op.Uses, func(u Use) bool { return u.Object.Kind == memory.Managed || u.Object.Kind == memory.Pinned })
	}
}

// AssumeAwaited drops the uses of the matching operations that stay on a device, since code out of sight
// may have waited for them. The operations still order others.
func (s *State) AssumeAwaited(match func(*Operation) bool) {
	s.Operations = changed(s.Operations, func(op *Operation) bool { return op.staysOnDevice() && match(op) }, func(op *Operation) { op.Uses = nil })
}

// OthersMayWaitFor reports whether another runtime may happen to wait for an operation's use of device
// storage. One that works in the default queue does so, unless the operation's queue does not block.
func (s *State) OthersMayWaitFor(op *Operation, u Use) bool {
	h := s.Handle(op.Queue)
	return op.API != nil && op.API.DefaultQueueBlocks && (op.InDeviceSpace || u.IsOnDevice()) && (h == nil || h.Blocking)
}

package effect

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// This file follows programs that attach pointers by hand, so that an object's copies differ on purpose.

// standsForBothCopies reports whether a kernel uses the host's object for want of knowing the device's copy.
func (x Data) standsForBothCopies(s *machine.State, o *memory.Object) bool {
	if x.Kernel == nil || device.IsOnDevice(o) {
		return false
	}
	c := s.Content(o)
	return c != nil && !device.UsageOf(c).DeclaredOnDevice && !s.Devices().IsReachable(o)
}

// storeInUnknownCopy is a kernel's store in an object that stands for both copies. The host keeps
// its own value, so the cell stays known only if the two are the same, or lead to copies of one place.
func (x Data) storeInUnknownCopy(s *machine.State, o *memory.Object, offset sym.Value, size int64, v sym.Value, pointer bool) {
	held, at := s.Read(o, offset, size, pointer), constraint.Bytes(offset, size)
	switch {
	case !pointer && held != v:
		s.Escape(v, x.Loss(event.AttachedByHand))
		s.HavocNumbers(o, at, sym.Havoc)
		s.HavocAliases(o, false)
	case pointer && s.Devices().Translate(held, x.Kernel.Device) != v:
		s.Escape(v, x.Loss(event.AttachedByHand))
		x.divergePointers(s, o, at)
	}
}

// divergePointers notes that a kernel has changed pointers in a copy of o that is out of sight.
func (x Data) divergePointers(s *machine.State, o *memory.Object, at constraint.Interval) {
	why := x.Loss(event.AttachedByHand)
	s.Havoc(o, at, sym.Havoc, why)
	s.HavocAliases(o, true)
	s.Devices().Update(o, func(u *device.Usage) { u.PointersDiffer = why })
}

// replacesDeviceAddress looks at the host's store of a pointer. It reports whether the host takes a
// pointer of its own where the program has given the device another, which then stays there.
func (x Data) replacesDeviceAddress(s *machine.State, o *memory.Object, at constraint.Interval, v sym.Value) bool {
	tables := s.Devices()
	mappings := tables.Usage(o).Mappings
	if s.Content(o) == nil || len(mappings) == 0 && s.IsKnown(o) {
		return false
	}
	hasNoHostCopy := func(target *memory.Object) bool {
		return target.Kind == memory.DeviceOnly || tables.Usage(target).DeclaredOnDevice
	}
	isOnDevice := func(target *memory.Object) bool { return target.IsCopy() || hasNoHostCopy(target) }
	if v.Base() == nil || slices.ContainsFunc(s.Targets(v, nil), isOnDevice) {
		return false
	}
	former := s.Pointees(o, at)
	if !slices.ContainsFunc(former, func(target *memory.Object) bool { return isOnDevice(target) || tables.Usage(target).AddressStandsIn }) {
		return slices.ContainsFunc(mappings, func(m *device.Mapping) bool { return slices.ContainsFunc(s.Pointees(m.Copy, at), hasNoHostCopy) })
	}
	if len(mappings) == 0 {
		why := x.Loss(event.AttachedByHand)
		for _, target := range plist.Filter(former, hasNoHostCopy) {
			s.Escape(target.Address(), why)
		}
		tables.Update(o, func(u *device.Usage) { u.PointersDiffer = why })
	}
	return true
}

package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/model"
)

// This file follows programs that attach pointers by hand, so that an object's copies differ on purpose.

// standsForBothCopies reports whether a kernel uses the host's object for want of knowing the device's copy.
func (x *machine) standsForBothCopies(s *state, o *object) bool {
	if x.kernel == nil || o.host != nil || o.memory == model.DeviceMemory {
		return false
	}
	c := x.content(s, o)
	return c != nil && !c.onDevice && !x.isReachable(o, c)
}

// storeInUnseenCopy is a kernel's store in an object that stands for both copies. The host keeps
// its own value, so the cell stays known only if the two are the same, or lead to copies of one place.
func (x *machine) storeInUnseenCopy(s *state, o *object, at interval, v value, pointer bool) {
	held := x.readCells(s, o, x.content(s, o).cells, at, pointer)
	switch {
	case !pointer && held != v:
		x.escape(s, v)
		x.forget(s, o, at, false, sym.Havoc)
		x.forgetAliases(s, o, false)
	case pointer && x.translate(s, held, x.kernel.device) != v:
		x.escape(s, v)
		x.divergePointers(s, o, at)
	}
}

// divergePointers notes that a kernel has changed pointers in a copy of o that is out of sight.
func (x *machine) divergePointers(s *state, o *object, at interval) {
	x.forget(s, o, at, true, sym.Havoc)
	x.forgetAliases(s, o, true)
	x.update(s, o, func(c *content) { c.diverged = true })
}

// leaveDevicePointer looks at the host's store of a pointer. It reports whether the host takes a
// pointer of its own where the program has given the device another, which is then meant to stay.
func (x *machine) leaveDevicePointer(s *state, o *object, at interval, v value) bool {
	c := x.content(s, o)
	if c == nil || len(c.mappings) == 0 && x.isKnown(s, o) {
		return false
	}
	hasNoHostCopy := func(target *object) bool {
		held := x.content(s, target)
		return target.memory == model.DeviceMemory || held != nil && held.onDevice
	}
	isOnDevice := func(target *object) bool { return target.host != nil || hasNoHostCopy(target) }
	if v.Base() == nil || slices.ContainsFunc(x.targets(v, nil), isOnDevice) {
		return false
	}
	former := x.pointees(s, c, at)
	if !slices.ContainsFunc(former, func(target *object) bool { return isOnDevice(target) || target.translatedUnseen }) {
		return slices.ContainsFunc(c.mappings, func(m *mapping) bool {
			twin := x.content(s, m.twin)
			return twin != nil && slices.ContainsFunc(x.pointees(s, twin, at), hasNoHostCopy)
		})
	}
	if len(c.mappings) == 0 {
		for _, target := range filter(former, hasNoHostCopy) {
			x.escape(s, target.address())
		}
		x.update(s, o, func(c *content) { c.diverged = true })
	}
	return true
}

// holdsDeviceAddress reports whether a stretch of o is one pointer that may lead to a device. To
// copy that is to attach it by hand.
func (x *machine) holdsDeviceAddress(s *state, o *object, at interval) bool {
	return at.hi == at.lo.Plus(pointerSize) && x.holdsPointers(s, o, at)
}

func (x *machine) holdsPointers(s *state, o *object, at interval) bool {
	c := x.content(s, o)
	return c != nil && len(x.pointees(s, c, at)) > 0
}

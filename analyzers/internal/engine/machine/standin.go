package machine

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/ir"
)

// Some forks lead to paths that go on alike, and a join would lose what both know. One of them then
// stands for the other, which is dropped.

// StandIn returns the one of two paths that stands for both, or nil. One instance of a template
// stands for the others that a factory may make, and a container that has grown for one that had room.
func (m *Machine) StandIn(a, b *State, d *Difference) *State {
	switch {
	case d.twoInstances:
		if m.Frame != nil {
			m.Factories[m.Frame.Function] = true
		}
		return a
	case d.remapped || d.renewals[0].any == d.renewals[1].any:
		return nil
	}
	for i, s := range [...]*State{a, b} {
		if d.renewals[i].covers() {
			for _, o := range d.renewals[i].made {
				if m.Entry.Open != nil {
					// The caller's container may have had room, and values.
					s.Devices().ForgetWhichIsNewer(o)
				}
			}
			return s
		}
	}
	return nil
}

// renewal is the mapped blocks that a wrapper's method has made or freed on one path and not on another.
type renewal struct {
	any  bool
	made []*memory.Object
	// newBehind says that the device's copy of a new block is stale, and oldBehind that that of a
	// freed one is, on the other path.
	newBehind, oldBehind bool
}

// covers reports whether the path with the new blocks will meet all the faults that the path with the old
// ones would.
func (r renewal) covers() bool { return r.any && (len(r.made) == 0 || r.newBehind || !r.oldBehind) }

// noteRemapped notes an object that two paths do not map alike. start is the scope's WrapperStart.
func (d *Difference) noteRemapped(o *memory.Object, start *memory.State, paths [2]*State) {
	for i, s := range paths {
		u := s.Devices().Usage(o)
		if start == nil || !u.IsInUse() || !paths[1-i].HasEnded(o) {
			continue
		}
		if start.Content(o) != nil {
			freeing := &d.renewals[1-i]
			freeing.any, freeing.oldBehind = true, freeing.oldBehind || u.IsStaleOnDevice()
		} else {
			making := &d.renewals[i]
			making.any, making.made, making.newBehind = true, append(making.made, o), making.newBehind || u.IsStaleOnDevice()
		}
		return
	}
	d.remapped = true
}

// NoteFunctionStart sets the scope's WrapperStart for a function that begins on a path.
func (m *Machine) NoteFunctionStart(s *State, f *ir.Function) {
	m.WrapperStart = nil
	if m.Flow.Traits(f)&flow.Lasts != 0 && m.IsWrappersMethod(f) {
		m.WrapperStart = s.Fork().Memory()
	}
}

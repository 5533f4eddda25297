package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file checks that an address is valid where it is used: on the host, or on the kernel's device.

// NoteWrongSpace logs the host's use of a device's address or, if there is a consumer that needs a
// device's address, that it gets the host's.
func (x *Checker) NoteWrongSpace(s *machine.State, o *memory.Object, at ir.Span, name, consumer string) {
	if !x.Quiet && !x.Platform.Unified && x.Journal.IsNew(journal.Key{Kind: journal.WrongSpace, At: at}) {
		x.Journal.Log.WrongSpaces = append(x.Journal.Log.WrongSpaces, event.WrongSpace{
			Fault: x.Fault(s, o.Host(), at, name, true), HostAccess: consumer == "", Consumer: consumer,
		})
	}
}

// RequireDevicePointer logs a pointer that is known to lead to storage that only the host has.
func (x *Checker) RequireDevicePointer(s *machine.State, pointer sym.Value, at ir.Span, name, consumer string) {
	o, _ := s.Resolve(pointer)
	if o != nil {
		s.Devices().StopPresuming(o)
	}
	if o == nil || device.IsOnDevice(o) || o.Constant != nil || !s.IsKnown(o) || s.Devices().IsReachable(o) {
		return
	}
	x.NoteWrongSpace(s, o, at, name, consumer)
	s.Invalidate(o, x.LossAt(event.AfterFault, at))
}

// reachFromDevice handles a kernel's access through a host address.
func (x *Checker) reachFromDevice(s *machine.State, a *machine.Access, u *device.Usage) {
	o := a.Object
	if isValidOnDevice(s, o) {
		return
	}
	m, p := s.Devices().FindPointer(o, x.Kernel.Device, a.Offset)
	if p == device.Present {
		a.Object = m.Copy
	} else {
		a.AnyCopy = true
	}
	switch {
	case !s.IsKnown(o):
		x.Require(s, o)
	case u.MaybeAttached != nil && p != device.Present:
		x.Miss(about(u.MaybeAttached, o))
	case p == device.Unclear:
		x.Miss(about(x.LossAt(event.UnknownOverlap, a.Span), o))
	case u.MaybeAttached != nil || x.Quiet || a.Possible:
	default:
		if test := s.Branch.OnLostValue(nil); test != nil {
			x.Miss(about(x.LossAt(event.UnknownCondition, test.Span), o))
		} else {
			x.noteUnmapped(s, o, a, x.unmappedReason(s, a, p == device.Present), s.Branch == x.Summary.Start)
		}
	}
}

// MayFollow is for a pointer that a kernel gives to code which may or may not follow it, for some
// reason. If it leads to nothing that the device has, that is no sure fault, and no check either.
func (x *Checker) MayFollow(s *machine.State, pointer sym.Value, why *event.Loss) {
	o, offset := s.Resolve(pointer)
	if x.Kernel == nil || o == nil || s.Content(o) == nil || o.Constant != nil || device.IsOnDevice(o) ||
		s.Devices().Usage(o).DeclaredOnDevice || isValidOnDevice(s, o) {
		return
	}
	x.Require(s, o)
	if _, p := s.Devices().FindPointer(o, x.Kernel.Device, offset); p != device.Present {
		x.Miss(about(why, o))
	}
}

// isValidOnDevice reports whether a kernel may use the host's address of o.
func isValidOnDevice(s *machine.State, o *memory.Object) bool {
	return s.Devices().IsReachable(o) || o.Global != nil && o.Type.IsReadOnly()
}

func about(why *event.Loss, o *memory.Object) *event.Loss {
	named := *why
	named.Storage = o.Name
	return &named
}

func (x *Checker) noteUnmapped(s *machine.State, o *memory.Object, a *machine.Access, reason event.UnmappedReason, certain bool) {
	if x.Journal.IsNew(journal.Key{Kind: journal.UnmappedAccess, At: a.Span, Other: x.Kernel.Directive.Span}) {
		fault := faultOf(x.Machine, s, o, a, certain)
		if fault.Basis != nil && reason == event.NotAttached {
			fault.Basis = &event.Basis{Ground: event.EitherWay}
		}
		x.Journal.Log.Unmapped = append(x.Journal.Log.Unmapped, event.UnmappedAccess{Fault: fault, Kernel: x.Kernel.Directive, Reason: reason})
	}
}

func (x *Checker) unmappedReason(s *machine.State, a *machine.Access, isPresent bool) event.UnmappedReason {
	pointer := ir.PointerOf(a.Addr)
	if pointer == nil {
		return event.NotPresent
	}
	var entries []*device.Mapping
	if holder := x.Kernel.LoadedFrom[pointer.Addr]; holder != nil && holder.IsCopy() {
		entries = s.Devices().Entries(holder)
	}
	switch {
	case isPresent && len(entries) == 1 && entries[0].This:
		return event.ImplicitMember
	case len(entries) == 1 && entries[0].Pointer:
		return event.PointerOnly
	case isPresent:
		return event.NotAttached
	}
	return event.NotPresent
}

// checkSection logs a kernel's access that leaves the one section that its pointer stands for.
func (x *Checker) checkSection(s *machine.State, a *machine.Access, footprint *constraint.Footprint) {
	host, entries := a.Object.Original, s.Devices().Entries(a.Object)
	if len(entries) == 0 && s.IsKnown(host) && s.Feasible(footprint.When) {
		// The pointer was attached or translated while its target was still mapped.
		x.noteUnmapped(s, host, a, event.NotPresent, footprint.IsCertain())
	}
	if footprint.Exact == nil || len(entries) != 1 || !s.Feasible(footprint.When) {
		return
	}
	m, touched, size := entries[0], *footprint.Exact, s.Content(host).Size
	if m.MayPreexist || m.Member || m.Hi == nil || m.Permanent {
		return
	}
	if !s.Facts.Exceeds(touched.Hi, m.Hi, size) && !s.Facts.Exceeds(m.Lo, touched.Lo, size, m.Hi.Sub(m.Lo)) {
		return
	}
	x.noteStray(s, a, m, footprint)
}

func (x *Checker) noteStray(s *machine.State, a *machine.Access, m *device.Mapping, footprint *constraint.Footprint) {
	if x.Journal.IsNew(journal.Key{Kind: journal.StrayAccess, At: a.Span, Other: m.Site.Span()}) {
		site := m.Site
		if !x.IsToBlame(site) {
			site = event.Site{}
		}
		x.Journal.Log.StrayAccesses = append(x.Journal.Log.StrayAccesses, event.StrayAccess{
			Fault: faultOf(x.Machine, s, a.Object.Original, a, footprint.IsCertain()), Site: site, Kernel: x.Kernel.Directive, Write: a.Write,
			Accessed: x.Elements(s, *footprint.Exact, m.Element), Section: x.Elements(s, m.Interval, m.Element),
		})
	}
}

// checkElementPastEnd logs a kernel that maps just the one element of a caller's array at which all
// its accesses stop, as with a[n] for a[:n]. No mapping of the caller's makes that right.
func (x *Checker) checkElementPastEnd(s *machine.State, log []machine.Access, footprintOf func(int) *constraint.Footprint) {
	var seen []*memory.Object
	for i := range log {
		a := &log[i]
		if !a.Object.IsCopy() || a.Possible || slices.Contains(seen, a.Object) {
			continue
		}
		seen = append(seen, a.Object)
		entries := s.Devices().Entries(a.Object)
		if len(entries) != 1 || !entries[0].MayPreexist || entries[0].Site.Directive != x.Kernel.Directive {
			continue
		}
		m, touched := entries[0], footprintOf(i).Exact
		stops := m.Hi == m.Lo.Plus(m.Element) && touched != nil && touched.Hi == m.Lo && !m.Member
		for j := i + 1; stops && j < len(log); j++ {
			stops = log[j].Object != a.Object || s.Disjoint(footprintOf(j).Reach, m.Interval)
		}
		if stops {
			x.noteStray(s, a, m, footprintOf(i))
		}
	}
}

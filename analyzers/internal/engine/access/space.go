package access

import (
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file checks that an address is valid where it is used: on the host, or on the kernel's device.

// NoteWrongSpace logs a misuse of a pointer to o, at a place where it has a name.
func (x *Checker) NoteWrongSpace(s *machine.State, o *memory.Object, found event.WrongSpace, at ir.Span, name string) {
	// A compiler that sees which function it is may call that directly.
	x.noteWrongSpace(s, o, found, at, name, found.Misuse != event.CalledByKernel)
}

func (x *Checker) noteWrongSpace(s *machine.State, o *memory.Object, found event.WrongSpace, at ir.Span, name string, certain bool) {
	isCall := found.Misuse == event.CalledByKernel
	key := journal.Key{Kind: journal.WrongSpace, At: at}
	// A host's and a device's class of one interface want different pointers, and the caller knows which it has.
	restsOnGuess := x.GuessedClass && !isCall && x.Seeds.Basis(o.Host()) == nil
	if restsOnGuess {
		key.Variant = 1
	}
	if (o.Tracked || x.LibraryCall().Name != "" && x.Heap.HasBlocks) && !x.Journal.Has(key) && s.RestsOnFailure() {
		return
	}
	if !x.Quiet && (!x.Platform.Unified || isCall || found.Revoked != nil) && x.IsNewFault(s, o, key) {
		found.Fault = x.Fault(s, o.Host(), at, name, certain)
		found.Doubtful = found.Doubtful || restsOnGuess
		x.Journal.Log.WrongSpaces = append(x.Journal.Log.WrongSpaces, found)
	}
}

// RequireDevicePointer logs a pointer that is known to lead to storage that only the host has.
func (x *Checker) RequireDevicePointer(s *machine.State, pointer sym.Value, at ir.Span, name, consumer string) {
	o, _ := s.Resolve(pointer)
	if o != nil {
		s.Devices().StopPresuming(o)
	}
	if o == nil || device.IsOnDevice(o) || o.Constant != nil || !s.IsKnown(o) || s.Devices().IsReachable(o) || o.EverPinned {
		return
	}
	x.NoteWrongSpace(s, o, event.WrongSpace{Misuse: event.GivenForDevice, Consumer: consumer}, at, name)
	s.Invalidate(o, x.LossAt(event.AfterFault, at))
}

// NoteMappedAsDevicePointer is RequireDevicePointer for storage that is only known to be mapped. It may yet be managed.
func (x *Checker) NoteMappedAsDevicePointer(s *machine.State, o *memory.Object, at ir.Span, name, consumer string) {
	if !s.Devices().IsReachable(o) && !o.EverPinned && !s.Devices().Usage(o).AddressStandsIn {
		x.noteWrongSpace(s, o, event.WrongSpace{Misuse: event.GivenForDevice, Consumer: consumer}, at, name, false)
	}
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

// MayFollow notes a pointer that a kernel gives to code which may not follow it. If the device lacks the
// target, the kernel counts as unchecked, and no fault is logged.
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
	if x.IsNewFault(s, o, journal.Key{Kind: journal.UnmappedAccess, At: a.Span, Other: x.Kernel.Directive.Span}) {
		fault := faultOf(x.Machine, s, o, a, certain)
		if fault.Basis != nil && reason == event.NotAttached {
			fault.Basis = &event.Basis{Ground: event.EitherWay}
		}
		x.Journal.Log.Unmapped = append(x.Journal.Log.Unmapped, event.UnmappedAccess{Fault: fault, Kernel: x.Kernel.Directive, Reason: reason, Update: x.unattachedBy(s, a)})
	}
}

// unattachedBy returns the update, if any, that overwrote the pointers beside the one which an access follows.
func (x *Checker) unattachedBy(s *machine.State, a *machine.Access) ir.Span {
	if pointer := ir.PointerOf(a.Addr); pointer != nil && x.Kernel.LoadedFrom[pointer.Addr] != nil {
		return s.Devices().Usage(x.Kernel.LoadedFrom[pointer.Addr].Host()).Unattached
	}
	return ir.Span{}
}

func (x *Checker) unmappedReason(s *machine.State, a *machine.Access, isPresent bool) event.UnmappedReason {
	pointer := ir.PointerOf(a.Addr)
	if reason, ok := x.Kernel.Unportable[a.Object.Host()]; ok && isPresent == (reason == event.AttachedTooEarly) {
		return reason
	}
	if pointer == nil {
		return event.NotPresent
	}
	var entries []*device.Mapping
	if holder := x.Kernel.LoadedFrom[pointer.Addr]; holder != nil && holder.IsCopy() {
		entries = s.Devices().Entries(holder)
	}
	_, isMember := pointer.Addr.(*ir.Member)
	variable := flow.VariableAt(pointer.Addr)
	_, isRow := pointer.Addr.(*ir.Index)
	isInferred := x.Kernel.Inferring == x.Frame &&
		(isMember || isRow && entries == nil || variable.Global != nil || variable.Local != nil && !variable.Local.Register)
	switch {
	case isPresent && x.unattachedBy(s, a).IsValid():
		return event.OverwrittenByUpdate
	case isInferred && isPresent && isMember, isPresent && len(entries) == 1 && entries[0].This && x.Kernel.Inferring == nil:
		return event.ImplicitMember
	case len(entries) == 1 && entries[0].Pointer:
		return event.PointerOnly
	case isPresent:
		return event.NotAttached
	case isInferred && !x.Kernel.RequiresPresence:
		return event.ExtentInferred
	}
	return event.NotPresent
}

package access

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file checks the uses of a device block against its life, its size and what has been written to it.

// CheckFreed completes and logs a use of a block that has been freed, and reports whether it has.
func (x *Checker) CheckFreed(s *machine.State, o *memory.Object, from machine.Origin, found event.FreedUse) bool {
	c := s.Content(o)
	if o.Freed == nil || c != nil && !c.Ended && (c.Exists == nil || s.Facts.Decide(c.Exists) != sym.No) {
		return false
	}
	// A graph may hold a block that it allocates anew in each launch.
	if x.Quiet || from.Possible || o.Repeated || x.Operation != nil && x.Operation.IsOnlyRecorded || s.Branch.OnLostValue(s.Branch.SharedWith(o.FreedOn)) != nil {
		return true
	}
	at := x.OutsideWrappers(from.Span, from.Addr)
	key := journal.Key{Kind: journal.FreedUse, At: at.Span, Other: o.Freed.Span, Name: o.Name}
	if x.Launched != nil {
		key.Call = x.Launched.Span
	}
	if x.IsNewFaultOfCalls(s, o, key) {
		found.Fault, found.Freed, found.Consumer = x.FaultAt(s, o, at, true), *o.Freed, x.LibraryCall().Name
		found.InKernel = x.IsOnDevice()
		x.Journal.Log.FreedUses = append(x.Journal.Log.FreedUses, found)
	}
	return true
}

// checkBounds logs a kernel's access that leaves its block.
func (x *Checker) checkBounds(s *machine.State, a *machine.Access, footprint *constraint.Footprint) {
	size, touched := s.Content(a.Object).Size, footprint.Exact
	if size == nil || touched == nil || a.Size == nil || !s.Feasible(footprint.When) {
		return
	}
	s = s.Given(footprint.When, nil)
	found := event.StrayAccess{Why: event.OutsideBlock, Write: a.Write, Kernel: x.KernelDirective()}
	if !s.Facts.Overfills(touched.Hi, size) && !s.Facts.Exceeds(x.Zero, touched.Lo, size) {
		multiple := s.Facts.RoundsUpPast(touched.Hi, size)
		if multiple == nil {
			return
		}
		found.Why, found.Multiple = event.RoundedGrid, x.Elements(s, constraint.Sized(x.Zero, multiple), 1).End
	}
	if !x.IsNewFaultOfCalls(s, a.Object, journal.Key{Kind: journal.StrayAccess, At: a.Span, Other: a.Object.Born, Call: a.Object.Asked.Span}) {
		return
	}
	found.Fault = faultOf(x.Machine, s, a.Object, a, footprint.IsCertain() && found.Why == event.OutsideBlock)
	for _, found.Element = range [...]int64{max(a.Size.Const, 1), 1} {
		found.Accessed, found.Section = x.Elements(s, *touched, found.Element), x.Elements(s, constraint.Sized(x.Zero, size), found.Element)
		if found.Accessed.End != "" && found.Section.End != "" {
			break
		}
	}
	x.Journal.Log.StrayAccesses = append(x.Journal.Log.StrayAccesses, found)
}

// reachFromQueue logs an access to the host's storage by a kernel that has only the device's, and reports
// whether it is one.
func (x *Checker) reachFromQueue(s *machine.State, a *machine.Access) bool {
	o := a.Object
	if a.Possible || o.NamedByDevice || o.EverPinned || o.Kind != memory.Pageable || !s.Devices().IsPageable(o) || x.Platform.Shares(o) ||
		x.Operation.Start.Content(o) == nil || s.Devices().Usage(o).DeclaredOnDevice {
		return false
	}
	if test := s.Branch.OnLostValue(nil); test != nil {
		x.Miss(about(x.LossAt(event.UnknownCondition, test.Span), o))
	} else if !x.Quiet && x.IsNewFaultOfCalls(s, o, journal.Key{Kind: journal.WrongSpace, At: a.Span, Call: x.Launched.Span, Name: o.Name}) {
		found := event.WrongSpace{Fault: faultOf(x.Machine, s, o, a, !restsOnData(s.Branch, x.Summary.Start)), Misuse: event.FollowedByKernel}
		x.Journal.Log.WrongSpaces = append(x.Journal.Log.WrongSpaces, found)
	}
	return true
}

func restsOnData(newest, since *constraint.Branch) bool {
	for b := range newest.Since(since) {
		if b.Cond.Mentions(isData) {
			return true
		}
	}
	return false
}

// usesHostsShadow reports whether the host's access to a device's variable, by its name, does no harm. The
// host has a variable of its own with the initial value.
func (x *Checker) usesHostsShadow(a *machine.Access, u *device.Usage) bool {
	return a.Object.Global != nil && (x.Frame.IsInitialising() || !a.Write && u.Trail == nil)
}

// noteUnwritten logs a read of bytes of a block that nothing has written.
func (x *Checker) noteUnwritten(s *machine.State, r read, stale device.StaleRange) {
	o, isKernel := r.Object, x.IsOnDevice()
	// A copy may well take along a halo or padding. The host's own reads of managed memory are no offloading fault.
	if !isKernel && (o.Kind == memory.Managed || !s.Covers(stale.Interval, r.footprint.Sets[0].Interval)) {
		return
	}
	at := machine.Place{Span: r.Span, Name: ir.Spell(r.Addr)}
	if !isKernel {
		at = x.OutsideWrappers(r.Span, r.Addr)
	}
	key := journal.Key{Kind: journal.BadRead, At: at.Span, Other: o.Born, Call: o.Asked.Span}
	when, isConditional := sym.And(stale.When, r.footprint.When), restsOnData(r.Branch, nil)
	certain := !isConditional && (s.Facts.Decide(when) == sym.Yes || stale.Through == nil && sym.WithoutGranted(when) == x.One)
	if s = s.Given(when, stale.Through); !x.IsNewFaultOfCalls(s, o, key) {
		return
	}
	found := event.BadRead{Kind: event.DeviceUninitialized, Kernel: x.KernelDirective(), ByCalls: &event.ByCalls{Reader: x.LibraryCall()}}
	if isKernel {
		found.Fault = faultOf(x.Machine, s, o, r.Access, certain)
	} else {
		found.Fault = x.FaultAt(s, o, at, certain)
	}
	if stale.Interval != constraint.Sized(x.Zero, s.Content(o).Size) {
		found.Cause = event.PartialCopy
	}
	if twins := s.Devices().Usage(o).Twins; len(twins) > 0 {
		found.ByCalls.Copy, found.ByCalls.Twin = twins[0].Copy, twins[0].Other.Storage
	}
	if target := r.CopiedTo; !isKernel && target != nil && target != o {
		x.unwrittenCopies[target] = append(x.unwrittenCopies[target], len(x.Journal.Log.BadReads))
		found.Circumstances = event.CopyNeverRead
	}
	if isKernel && stale.Through != nil && isConditional {
		found.Circumstances |= event.BothConditional
	}
	if cmp.Or(s.Content(o).Exists, x.One) == x.One && s.RestsOnNull(s.Branch.SharedWith(o.BornOn)) {
		found.Circumstances |= event.SourceIsNull
	}
	if x.Operation != nil && x.Operation.Staged {
		x.queuedUnwrittenReads = append(x.queuedUnwrittenReads, len(x.Journal.Log.BadReads))
	}
	x.Journal.Log.BadReads = append(x.Journal.Log.BadReads, found)
}

// closeUnwrittenCopies adds the circumstances that only the whole entry shows to the copies of unwritten memory.
func (x *Checker) closeUnwrittenCopies() {
	for o := range x.unwrittenCopies {
		if o.OutOfSight || o.HasUnknownOrigin() {
			x.noteUnwrittenCopyRead(o)
		}
	}
	for i := 0; len(x.twins.results.routines) == 0 && i < len(x.queuedUnwrittenReads); i++ {
		x.Journal.Log.BadReads[x.queuedUnwrittenReads[i]].Circumstances |= event.QueuedWithNoKernel
	}
}

// noteUnwrittenCopyRead notes a read of o. If unwritten memory was copied to o, that copy no longer counts
// as unread.
func (x *Checker) noteUnwrittenCopyRead(o *memory.Object) {
	for _, index := range x.unwrittenCopies[o] {
		x.Journal.Log.BadReads[index].Circumstances &^= event.CopyNeverRead
	}
}

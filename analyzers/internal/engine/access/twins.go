package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file finds the copies that a program forgets to make between a device block and the host.

// twins holds the reads that are faults if some write turns out to be of no use.
type twins struct {
	*machine.Machine
	results results
	// copies holds, for a write and the twin that misses it, the copy that made them twins.
	copies   map[missedBy]event.Copy
	suspects []suspect
	seen     map[suspicion]bool
}

type missedBy struct {
	result int
	twin   *memory.Object
}

// suspect is a read that is a fault if the write which it misses turns out to be of no use.
type suspect struct {
	event.BadRead
	// missed is the write that it misses. It is nil if the host reads an object that it has left blank. The
	// write may then be any among the first results that went to a block of the same size.
	missed  *result
	results int
	size    sym.Value
}

type suspicion struct {
	at       ir.Span
	object   *memory.Object
	missed   *siteUse
	cause    event.Cause
	doubtful bool
}

func newTwins(m *machine.Machine) twins {
	return twins{Machine: m, results: newResults(), copies: map[missedBy]event.Copy{}, seen: map[suspicion]bool{}}
}

// watches reports whether an access may bear on a forgotten copy.
func (x *twins) watches(a *machine.Access, c *memory.Content) bool {
	return len(device.UsageOf(c).Twins) > 0 || len(x.results.open[a.Object]) > 0 || !a.Write && x.results.sizes[c.Size] && !a.Object.IsRegister()
}

// routine returns the kernel or the device library's function that is running, or nil.
func (x *twins) routine() *routine {
	switch op := x.Operation; {
	case x.Kernel != nil || x.WorkItem != nil && x.Launched == nil:
		// What becomes of its other writes is not followed here.
		return &routine{matters: true}
	case x.Launched != nil:
		return x.results.routineAt(x.Launched.Frame, x.Launched.Call)
	case op != nil && op.InDeviceSpace && op.ReadsStorage:
		return x.results.routineAt(x.Frame, event.Call{Name: op.Name, Span: op.Span, Function: op.Function})
	}
	return nil
}

// noteWrite makes the twins of what is written stale. inPlace says that the same code has read it.
func (x *twins) noteWrite(s *machine.State, a *machine.Access, written *constraint.Footprint, inPlace bool) {
	o, by, tables := a.Object, x.routine(), s.Devices()
	isBlock := o.Kind == memory.DeviceOnly && o.Tracked
	if by != nil && (!isBlock || a.Possible || !s.IsKnown(o) || x.Operation != nil && x.Operation.IsOnlyRecorded) {
		by.matters = true
	}
	missed := device.StaleRange{Defect: device.BehindHost, Write: a.Span, InPlace: inPlace}
	step := trace.Step(event.HostWrote, a.Span, ir.Spell(a.Addr))
	switch {
	case by == nil && a.AnySpace:
		// What the host wrote before a download only cleared the way.
		x.results.use(o)
		return
	case a.Possible || (by != nil) != isBlock || by != nil && !by.Span.IsValid():
		return
	case by != nil:
		missed.Defect, step = device.BehindDevice, trace.Step(event.DeviceWrote, a.Span, o.Name)
		missed.Result = x.results.add(s, a, written, by.place, by)
		if inPlace {
			x.results.all[missed.Result-1].inPlace = true
		}
	case len(tables.TwinsOf(o)) > 0:
		missed.Result = x.results.add(s, a, written, x.results.placeOf(a.Frame, a.Span), nil)
	}
	for _, twin := range tables.TwinsOf(o) {
		x.copies[missedBy{missed.Result, twin.Other}] = twin.Copy
		tables.Outdate(twin, written, missed, step)
	}
}

// NoteCopy makes twins of the two ends of a copy between a block and the host, if it is one. wasBlank says
// that nothing was in the target before.
func (x *Checker) NoteCopy(s *machine.State, target *memory.Object, source device.Twin, wasBlank bool) {
	block, host, kind := target, source.Other, event.CopiedToDevice
	if device.IsOnDevice(host) {
		block, host, kind = host, block, event.CopiedToHost
	}
	if block.Kind != memory.DeviceOnly || !block.Tracked || device.IsOnDevice(host) || host.Kind == memory.Managed || host.Constant != nil ||
		x.Summary != nil || source.Shift.Is(sym.Passing) || !s.IsKnown(block) || !s.IsKnown(host) || s.Devices().Usage(host).IsInUse() {
		return
	}
	// Unless the host has data of its own there, all of its object is meant for the results.
	isAllFor := wasBlank || len(s.Devices().Usage(block).Stale) == 0 && slices.ContainsFunc(s.Devices().TwinsOf(block), func(twin device.Twin) bool {
		return twin.Other == host && twin.Interval == constraint.Sized(x.Zero, s.Content(block).Size)
	})
	source.Interval = s.Hull(source.Interval, sym.Passing)
	s.Devices().Pair(target, source, trace.Step(kind, source.Copy.Span, source.Other.Name))
	if kind == event.CopiedToHost && source.Shift == x.Zero && s.Content(host).Size == s.Content(block).Size {
		x.twins.leaveRest(s, host, block, source.Copy, isAllFor)
	}
}

// leaveRest marks the host's part of the results that a download from a block of the same size has left there.
func (x *twins) leaveRest(s *machine.State, host, block *memory.Object, by event.Copy, isAllFor bool) {
	for _, w := range x.results.open[block] {
		for _, part := range w.bounded(s) {
			if all := w.written.Sets[0]; part.Lo == nil || part.Hi == nil || part.Is(sym.Passing) || all.Sparse && !isAllFor && all.Lattice.IsEmpty() {
				continue
			}
			number := slices.Index(x.results.all, w) + 1
			x.copies[missedBy{number, host}] = by
			s.Devices().LeaveBehind(host, device.StaleRange{
				ByteSet: constraint.Dense(part), Defect: device.BehindDevice, When: w.written.When, Maybe: true,
				Write: w.write, Cause: event.PartialCopy, Result: number,
			})
		}
	}
}

// noteRead notes a use of the results that a read may get.
func (x *twins) noteRead(s *machine.State, a *machine.Access, reach constraint.Interval) {
	if x.Operation != nil && x.Operation.IsOnlyRecorded {
		// Each launch of the graph reads it again.
		a.Object.OutOfSight = true
	}
	x.results.read(s, a.Object, reach, x.routine())
}

// suspect notes a read that meets a range which misses a twin's write.
func (x *twins) suspect(s *machine.State, r read, stale device.StaleRange) {
	missed, by := x.results.all[stale.Result-1], x.routine()
	// To send old values again, or to fetch them, is to start afresh.
	if missed.used || (by != nil) != (stale.Defect == device.BehindHost) || by == nil && x.isTransfer(r) {
		return
	}
	s = s.Given(sym.And(stale.When, r.footprint.When), stale.Through)
	if found, ok := x.describe(s, r, suspicion{missed: missed.siteUse, cause: stale.Cause}); ok {
		found.ByCalls.Copy, found.Cause = x.copies[missedBy{stale.Result, r.Object}], stale.Cause
		found.Circumstances |= event.HostHasValues
		x.suspects = append(x.suspects, suspect{BadRead: found, missed: missed})
	}
}

func (x *twins) isTransfer(r read) bool {
	return r.CopiedTo != nil && device.IsOnDevice(r.CopiedTo) || x.Operation != nil && x.Operation.Staged
}

// suspectBlank notes a read by the host of an object in which it has put nothing, or one number
// throughout, if a block of that size has a result.
func (x *twins) suspectBlank(s *machine.State, r read, isFilled bool) {
	o, c := r.Object, s.Content(r.Object)
	if !x.results.sizes[c.Size] || device.IsOnDevice(o) || o.Kind == memory.Managed || !s.IsKnown(o) || x.IsOnDevice() || x.isTransfer(r) ||
		device.UsageOf(c).Trail != nil || !s.Feasible(r.footprint.When) {
		return
	}
	isArray := o.Type == nil && o.Class != event.Temporary || o.Type != nil && o.Type.Kind == ir.Array
	isFilled = isArray && !r.updates && (isFilled || s.HoldsOnlyZeros(o))
	if !isFilled && (!s.IsBlank(o) || r.Padded && !isArray) {
		return
	}
	if found, ok := x.describe(s, r, suspicion{}); ok {
		if isFilled {
			found.Circumstances |= event.HostHasValues
		}
		x.suspects = append(x.suspects, suspect{BadRead: found, results: len(x.results.all), size: c.Size})
	}
}

// describe returns the event for a suspect. It fails if the same suspicion has been noted, or the path may
// be one that no run takes.
func (x *twins) describe(s *machine.State, r read, key suspicion) (found event.BadRead, ok bool) {
	key.at, key.object = r.Span, r.Object
	if x.seen[key] {
		return found, false
	}
	answer := s.Plausibility(r.Object)
	if key.doubtful = answer == sym.Unknown; x.seen[key] || answer == sym.No || s.RestsOnFailure() {
		return found, false
	}
	x.seen[key] = true
	found = event.BadRead{Fault: faultOf(x.Machine, s, r.Object, r.Access, false), Kind: event.HostStale, ByCalls: &event.ByCalls{Reader: x.LibraryCall()}}
	if device.IsOnDevice(r.Object) {
		found.Kind = event.DeviceStale
	}
	if r.updates || r.CopiedTo != nil || r.computes {
		found.Circumstances |= event.HostRecomputes
	}
	return found, true
}

// close logs the suspects whose writes are of no use.
func (x *twins) close() {
	x.results.close()
	for _, one := range x.suspects {
		isLost := func(w *result) bool { return !w.partlyUsed || !w.used && one.Cause == event.PartialCopy }
		w := one.missed
		if w == nil {
			w = x.likeliest(one, isLost)
		}
		if w == nil && !one.Circumstances.Has(event.HostHasValues) {
			// To read what nothing wrote is wrong whatever else becomes of the result.
			isLost = func(*result) bool { return true }
			w = x.likeliest(one, isLost)
		}
		if w == nil || !isLost(w) || !x.Journal.IsNew(journal.Key{Kind: journal.BadRead, At: one.At, Other: w.write, Name: one.Storage.Name, Doubtful: one.Doubtful}) {
			continue
		}
		one.Write, one.ByCalls.Twin = w.write, w.object.Storage
		if w.by != nil {
			one.ByCalls.Writer = w.by.Call
			if w.by.matters && one.Cause != event.PartialCopy {
				one.Circumstances |= event.OtherResultUsed
			}
			if w.inPlace || len(w.readers) > 0 {
				one.Circumstances |= event.DeviceReadItsWrite
			}
		}
		x.Journal.Log.BadReads = append(x.Journal.Log.BadReads, one.BadRead)
	}
}

// likeliest returns the result that a blank object was meant to get, or nil: the last that is lost, and
// if possible one that no kernel has read.
func (x *twins) likeliest(one suspect, isLost func(*result) bool) (found *result) {
	for _, w := range x.results.all[:one.results] {
		if w.by != nil && w.size == one.size && isLost(w) && (found == nil || len(w.readers) == 0 || len(found.readers) > 0) {
			found = w
		}
	}
	return found
}

// MayRead notes that code which is not followed may read o.
func (x *Checker) MayRead(o *memory.Object) { x.twins.results.use(o) }

// HasResults reports whether MayRead can have any effect.
func (x *Checker) HasResults() bool { return len(x.twins.results.open) > 0 }

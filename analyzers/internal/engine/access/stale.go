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

// read is an access that reads, with what its summary shows of it.
type read struct {
	*machine.Access
	footprint *constraint.Footprint
	// updates says that the summary goes on to write the object. readsInputs and computes are the summary's
	// ReadsInputs and WritesArray.
	updates, readsInputs, computes bool
	// carriesState is as event.CarriesState.
	carriesState bool
}

// checkRead logs a read of stale bytes. earlierWrites gives what the same summary may have written first.
func (x *Checker) checkRead(s *machine.State, r read, earlierWrites func() []constraint.Interval) {
	tables, host := s.Devices(), r.Object.Host()
	checkCopy := func(ranges []device.StaleRange, whole constraint.Interval) {
		meets := func(stale device.StaleRange) bool { return r.meets(s, stale, whole) }
		if !slices.ContainsFunc(ranges, meets) {
			return
		}
		for _, written := range earlierWrites() {
			ranges = tables.Without(ranges, written)
		}
		var mapped []device.StaleRange
		for _, stale := range ranges {
			switch {
			case stale.Result == 0 && (!r.Object.Tracked || stale.Defect != device.Unwritten):
				mapped = append(mapped, stale)
			case !meets(stale):
			case stale.Result != 0:
				x.twins.suspect(s, r, stale)
			default:
				x.noteUnwritten(s, r, stale)
			}
		}
		x.reads.noteEach(s, r, mapped, meets)
	}
	if r.Object == host {
		c := s.Content(host)
		x.twins.suspectBlank(s, r, x.reads.unmappedWrites[host].fill != nil)
		checkCopy(device.UsageOf(c).Stale, constraint.Sized(x.Zero, c.Size))
	} else {
		for _, m := range tables.Entries(r.Object) {
			checkCopy(m.Stale, m.Interval)
		}
	}
	tables.WasRead(r.Object, r.footprint.Reach)
}

// noteEach logs the ranges that a read meets, first those whose write nothing has read yet. It logs one
// range for each set of circumstances, and stops after one that has none.
func (x *reads) noteEach(s *machine.State, r read, ranges []device.StaleRange, meets func(device.StaleRange) bool) {
	var told []event.Circumstances
	for _, readBack := range [...]bool{false, true} {
		for _, stale := range ranges {
			c := x.circumstances(s, r, stale)
			if stale.ReadBack != readBack || slices.Contains(told, c) || !meets(stale) {
				continue
			}
			if stale.Seeded {
				x.noteUnfetched(s, r)
				continue
			}
			if x.note(s, r, stale, c, ranges); c == 0 {
				return
			}
			told = append(told, c)
		}
	}
}

// meets reports whether a read is sure to meet a stale range. whole is all that it can reach.
func (r read) meets(s *machine.State, stale device.StaleRange, whole constraint.Interval) bool {
	if !s.Feasible(sym.And(stale.When, r.footprint.When)) {
		return false
	}
	sets := r.footprint.Sets
	if r.Padded {
		sets = sets[:1]
	}
	return slices.ContainsFunc(sets, func(set constraint.ByteSet) bool {
		if s.MayBeEmptyWhen(set.Interval, stale.When) || s.MayBeEmptyWhen(stale.Interval, stale.When) {
			return false
		}
		if r.Padded && (stale.Defect == device.Unwritten || stale.Defect == device.OverwrittenWithNothing) {
			set = constraint.ByteSet{Interval: set.Interval, Sparse: true}
		}
		if whole.Hi != nil && !stale.Sparse && s.Covers(stale.Interval, whole) {
			return !s.Disjoint(set.Interval, whole)
		}
		if whole.Hi != nil && !set.Sparse && s.Covers(set.Interval, whole) {
			// What was written lies somewhere in it.
			return !stale.IsEmpty() && !s.Disjoint(stale.Interval, whole)
		}
		return s.Meets(set, stale.ByteSet)
	})
}

func (x *reads) note(s *machine.State, r read, stale device.StaleRange, c event.Circumstances, all []device.StaleRange) {
	in, at, name := r.Frame, r.Span, ""
	if !r.Object.IsCopy() {
		in, at, name = x.OutsideWrapper(in, at, name)
	}
	var allocators event.Site
	if !x.IsToBlame(stale.Site) {
		allocators, stale.Site, stale.Cause = stale.Site, event.Site{}, 0
	}
	key := journal.Key{Kind: journal.BadRead, At: at, Other: stale.Site.Span(), Call: stale.Site.CallSpan(), Variant: uint16(c)}
	if stale.Defect >= device.OverwrittenWithOld {
		key.Kind = journal.LostWrite
	}
	when := sym.And(stale.When, r.footprint.When)
	certain := !stale.Maybe && !r.footprint.Maybe && (s.Facts.Decide(when) == sym.Yes || stale.Through == nil && sym.WithoutGranted(when) == x.One)
	if s = s.Given(when, stale.Through); !x.IsNewFault(s, r.Object, key) {
		return
	}
	host, log := r.Object.Host(), &x.Journal.Log
	fault := faultOf(x.Machine, s, host, r.Access, certain)
	if in != r.Frame {
		fault.Inner, fault.InnerFunction = fault.At, fault.Function
		fault.At, fault.Name, fault.Function = at, name, in.Function.Callee.Name
	}
	if allocators.IsExplicit() {
		fault.Inner, fault.InnerFunction = allocators.Span(), allocators.Function
	}
	if stale.Presumed {
		fault.Certain, fault.Basis = false, &event.Basis{Ground: event.EitherWay}
	}
	if key.Kind == journal.LostWrite {
		lost := event.LostWrite{
			Fault: fault, Site: stale.Site, Write: stale.Write, Uninitialized: stale.Defect == device.OverwrittenWithNothing,
			Kernel: x.KernelDirective(), Circumstances: c,
		}
		if !lost.Write.IsValid() && !slices.ContainsFunc(lost.Trace, func(step event.Step) bool { return step.Kind == event.HostWrote }) {
			lost.Write = x.withWriteBeforeMapping(s, host, &lost.Fault)
		}
		log.LostWrites = append(log.LostWrites, lost)
		return
	}
	bad := event.BadRead{Fault: fault, Kind: event.DeviceStale, Write: stale.Write, Cause: stale.Cause, Site: stale.Site, Kernel: x.KernelDirective(), Circumstances: c}
	switch {
	case stale.Defect == device.Unwritten:
		bad.Kind = event.DeviceUninitialized
		if i := slices.IndexFunc(all, func(other device.StaleRange) bool { return other.Defect == device.BehindHost }); i >= 0 {
			bad.Write = all[i].Write
		} else {
			bad.Write = x.withWriteBeforeMapping(s, host, &bad.Fault)
		}
	case stale.Defect == device.BehindDevice && (r.Object == host || stale.Cause != event.Overwritten):
		bad.Kind, bad.Kernel = event.HostStale, stale.Kernel
	}
	x.watch(r, stale, len(log.BadReads))
	log.BadReads = append(log.BadReads, bad)
}

// CheckHandedBack logs a caller's storage that the entry f returns with the host's own write undone.
func (x *Checker) CheckHandedBack(s *machine.State, o *memory.Object, f *ir.Function) {
	for _, stale := range s.Devices().Usage(o).Stale {
		c := ofHostWrite(stale, x.Frame)
		if !o.HasUnknownOrigin() || stale.Defect != device.OverwrittenWithOld || !s.Feasible(stale.When) {
			continue
		}
		if s := s.Given(stale.When, stale.Through); x.IsNewFault(s, o, journal.Key{Kind: journal.LostWrite, Other: stale.Site.Span(), Variant: uint16(c)}) {
			fault := x.Fault(s, o, stale.Site.Span(), "", false)
			fault.Function = f.Callee.Name
			x.Journal.Log.LostWrites = append(x.Journal.Log.LostWrites, event.LostWrite{Fault: fault, Site: stale.Site, Write: stale.Write, Circumstances: c})
		}
	}
}

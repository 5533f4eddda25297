package device

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// StaleRange marks bytes of one copy that are known not to hold the newest value.
type StaleRange struct {
	constraint.ByteSet
	Defect Defect
	// When is the condition, over the paths that were joined, under which they are stale.
	When sym.Value
	// Through is the branches that the condition stands for, or nil.
	Through *constraint.Branch
	// Maybe says that the missed write depends on data.
	Maybe bool
	// ReadBack says that the device has itself read the missed write.
	ReadBack bool
	// InPlace says that the kernel that made it had read the object too.
	InPlace bool
	// ReadByHost says that the host has read its old copy.
	ReadByHost bool
	// AfterOldRead says that the host made the missed write after it had read its own stale copy.
	AfterOldRead bool
	// Writer is the function that made a missed write on the device. For one on the host it is set only if that
	// function had just written the same bytes on the device.
	Writer *ir.Function

	// Seeded says that they were stale when the function began, and Presumed that they are only if
	// its caller has mapped them.
	Seeded, Presumed bool
	// Resident says that the missed write went to a copy with a dynamic reference.
	Resident bool
	// Edge says that they are the first or the last element of a sparse write.
	Edge bool
	// Fill is set if the missed write stored that one number in all of the bytes.
	Fill sym.Value
	// Write is the missed write, and Kernel the kernel that made it, or nil.
	Write  ir.Span
	Kernel *ir.Directive
	// Cause says why no copy was made, and Site is the map that would have made it.
	Cause event.Cause
	Site  event.Site
	// Result is set if the missed write went to a twin. It numbers such writes within the entry, from 1.
	Result int
}

// Defect says what is wrong with a stale range.
type Defect uint8

// The defects.
const (
	// On a device.
	Unwritten Defect = iota
	BehindHost
	// On the host, and on a device that got its copy from there.
	BehindDevice
	// On the host, after a copy from a device that was BehindHost or Unwritten.
	OverwrittenWithOld
	OverwrittenWithNothing
)

// bounded cuts a list down to event.MaxStaleRanges. The newest sparse ranges go first, so that a list which
// is full stays as it is.
func (p *Platform) bounded(ranges []StaleRange) []StaleRange {
	for i := len(ranges) - 1; i >= 0 && len(ranges) > event.MaxStaleRanges; i-- {
		if r := ranges[i]; (r.Sparse || r.Edge) && slices.ContainsFunc(ranges[:i], r.sameKind) {
			p.clock.Cut(event.StaleRangeBound)
			ranges = slices.Concat(ranges[:i], ranges[i+1:])
		}
	}
	return point.Bounded(p.clock, ranges, event.MaxStaleRanges, event.StaleRangeBound)
}

func (r StaleRange) sameDefect(other StaleRange) bool {
	return r.ByteSet == other.ByteSet && r.sameKind(other)
}

func (r StaleRange) sameKind(other StaleRange) bool {
	return r.Defect == other.Defect && r.AfterOldRead == other.AfterOldRead && r.Seeded == other.Seeded && r.missesZeros() == other.missesZeros()
}

func (r StaleRange) missesZeros() bool { return r.Fill != nil && r.Fill.IsConst() && r.Fill.Const == 0 }

// hasStaleRanges reports whether some ranges include others, but for those that move from pass to pass.
func hasStaleRanges(all, some []StaleRange) bool {
	return !slices.ContainsFunc(some, func(r StaleRange) bool { return !r.Is(sym.Passing) && !slices.ContainsFunc(all, r.sameDefect) })
}

func sameStaleRanges(a, b []StaleRange) bool { return hasStaleRanges(a, b) && hasStaleRanges(b, a) }

func sameKinds(a, b []StaleRange) bool {
	within := func(these, those []StaleRange) bool {
		return !slices.ContainsFunc(these, func(r StaleRange) bool { return !slices.ContainsFunc(those, r.sameKind) })
	}
	return within(a, b) && within(b, a)
}

// Without returns some ranges less all that a write to an interval may have touched.
func (t Tables) Without(ranges []StaleRange, written constraint.Interval) []StaleRange {
	return t.wipe(ranges, written, nil)
}

// wipe is Without for the ranges for which applies, which may be nil, holds.
func (t Tables) wipe(ranges []StaleRange, cut constraint.Interval, applies func(StaleRange) bool) []StaleRange {
	// A range that is empty on this path is disjoint from all, and may not be after a join.
	affected := func(r StaleRange) bool {
		return (applies == nil || applies(r)) && (!t.s.Disjoint(r.Interval, cut) || t.s.Covers(cut, r.Interval))
	}
	if !slices.ContainsFunc(ranges, affected) {
		return ranges
	}
	var left []StaleRange
	for _, r := range ranges {
		if !affected(r) {
			left = append(left, r)
		} else if !r.Sparse {
			for _, part := range t.s.Remainder(r.Interval, cut) {
				r.Interval = part
				left = append(left, r)
			}
		}
	}
	return t.bounded(left)
}

// addMissedWrite adds a range like r for each part of a write to the other copy that lies in a mapping.
func (t Tables) addMissedWrite(ranges []StaleRange, r StaleRange, write *constraint.Footprint, within constraint.Interval) []StaleRange {
	s := t.s
	r.Maybe, r.When = write.Maybe, write.When
	if r.When.Is(sym.Havoc) {
		return ranges
	}
	// An older range of the same kind gives way only where the new one is sure to cover it.
	if whole := write.Sets[0]; !whole.Sparse && r.When.IsConst() && !s.Disjoint(whole.Interval, within) {
		covered := s.Clip(whole.Interval, within)
		ranges = t.wipe(ranges, covered, func(old StaleRange) bool { return old.sameKind(r) && s.Covers(covered, old.Interval) })
	}
	for i, set := range write.Sets {
		if s.Disjoint(set.Interval, within) {
			continue
		}
		r.ByteSet, r.Edge = set, i > 0
		r.Interval = s.Clip(set.Interval, within)
		if same := slices.IndexFunc(ranges, r.sameDefect); same < 0 || len(ranges) < event.MaxStaleRanges {
			ranges = plist.With(plist.Filter(ranges, func(old StaleRange) bool { return !old.sameDefect(r) }), r)
		} else if ranges[same] != r {
			ranges = slices.Clone(ranges)
			ranges[same] = r
		}
	}
	return t.bounded(ranges)
}

// Write is a write to one copy of an object.
type Write struct {
	*constraint.Footprint
	// Object is the host's object or a device's copy.
	Object *memory.Object
	Span   ir.Span
	Addr   ir.Expr // may be nil
	// Possible says that it need not happen. AnyCopy says that it goes to a device's copy that is not
	// known. Either makes nothing stale.
	Possible, AnyCopy bool
	// Kernel, InPlace and Fill are as in StaleRange.
	Kernel  *ir.Directive
	InPlace bool
	Fill    sym.Value
}

// Wrote makes the copy that was written the newest, and the others stale.
func (t Tables) Wrote(w Write) {
	onDevice, evident := w.Object.IsCopy(), !w.Possible && !w.AnyCopy
	t.Update(w.Object.Host(), func(u *Usage) {
		afterOldRead := slices.ContainsFunc(u.Stale, func(r StaleRange) bool { return r.ReadByHost && !r.Seeded })
		catchesUp := !onDevice && t.repeatsFill(w, u.Stale, BehindDevice)
		var repeater *ir.Function
		if !onDevice {
			repeater = t.repeaterOf(w, u.Stale)
			u.Stale = t.Without(u.Stale, w.Reach)
		}
		u.Mappings = plist.Changed(u.Mappings, func(entry **Mapping) {
			m := **entry
			switch {
			case m.Copy == w.Object:
				if t.repeatsFill(w, m.Stale, BehindHost) {
					u.Stale = t.Without(u.Stale, w.Reach)
				} else if evident && !m.Associated {
					missed := StaleRange{Defect: BehindDevice, InPlace: w.InPlace, Fill: w.Fill, Write: w.Span, Kernel: w.Kernel, Presumed: m.Presumed, Resident: len(m.References) > 0}
					missed.Writer = t.runningFunction()
					u.Stale = t.addMissedWrite(u.Stale, missed, w.Footprint, m.Reach())
				}
				m.Stale = t.Without(m.Stale, w.Reach)
			case w.AnyCopy || catchesUp && len(u.Mappings) == 1:
				m.Stale = t.Without(m.Stale, w.Reach)
			case !onDevice && evident:
				missed := StaleRange{Defect: BehindHost, AfterOldRead: afterOldRead, Writer: repeater, Write: w.Span, Presumed: m.Presumed, Fill: w.Fill}
				m.Stale = t.addMissedWrite(m.Stale, missed, w.Footprint, m.Interval)
			}
			*entry = &m
		})
		if evident && (u.IsInUse() || w.Object.Kind == memory.DeviceOnly && w.Object.Global != nil && !t.clock.Running().IsInitialising()) {
			kind := event.HostWrote
			if IsOnDevice(w.Object) {
				kind = event.DeviceWrote
			}
			u.Trail = u.Trail.Then(t.clock.Running(), trace.Step(kind, w.Span, ir.Spell(w.Addr)))
		}
	})
}

// repeatsFill reports whether a write stores the same number that the other copy was filled with, so that
// the two agree again.
func (t Tables) repeatsFill(w Write, ranges []StaleRange, behind Defect) bool {
	return w.Fill != nil && slices.ContainsFunc(ranges, func(r StaleRange) bool {
		return r.Defect == behind && r.Fill == w.Fill && !r.Sparse && t.s.Covers(r.Interval, w.Reach)
	})
}

// repeaterOf returns the running function if the host's write goes to just the bytes that this function has
// written on a device, and that nothing has read there.
func (t Tables) repeaterOf(w Write, ranges []StaleRange) *ir.Function {
	for _, r := range ranges {
		if r.Defect == BehindDevice && r.Writer == t.runningFunction() && r.Interval == w.Reach && !r.ReadBack {
			return r.Writer
		}
	}
	return nil
}

func (t Tables) runningFunction() *ir.Function {
	if frame := t.clock.Running(); frame != nil {
		return frame.Function
	}
	return nil
}

// WrotePrivateCopy notes that a kernel changed its own copy of a scalar, which nothing brings back.
func (t Tables) WrotePrivateCopy(o *memory.Object, r StaleRange) {
	r.Cause = event.Firstprivate
	t.Record(o, event.Privatized, r.Site, trace.NoCount)
	t.WroteCopyWithNoEntry(o, r)
}

// WroteCopyWithNoEntry notes a kernel's write to a copy of o that no table knows.
func (t Tables) WroteCopyWithNoEntry(o *memory.Object, r StaleRange) {
	r.Defect = BehindDevice
	t.Update(o, func(u *Usage) {
		u.Trail = u.Trail.Then(t.clock.Running(), trace.Step(event.DeviceWrote, r.Write, r.Site.Name))
		u.Stale = plist.With(t.Without(u.Stale, r.Interval), r)
	})
}

// WasRead notes a read of an interval of the host's object or of a device's copy.
func (t Tables) WasRead(o *memory.Object, at constraint.Interval) {
	t.changeStale(o.Host(), at, func(r *StaleRange) {
		if r.Result != 0 {
			return
		} else if o.IsCopy() {
			r.ReadBack = r.Defect == BehindDevice
		} else {
			r.ReadByHost = r.Defect == BehindDevice
		}
	})
}

// changeStale changes the host's stale ranges that may lie in an interval.
func (t Tables) changeStale(o *memory.Object, at constraint.Interval, change func(*StaleRange)) {
	if len(t.Usage(o).Stale) == 0 {
		return
	}
	t.Update(o, func(u *Usage) {
		u.Stale = plist.Changed(u.Stale, func(r *StaleRange) {
			if !t.s.Disjoint(r.Interval, at) {
				change(r)
			}
		})
	})
}

// ForgetWhichIsNewer wipes the stale ranges of all copies of a host object, and the devices' numbers.
func (t Tables) ForgetWhichIsNewer(o *memory.Object) {
	u := t.Usage(o)
	if !u.IsTracked() {
		return
	}
	t.Heap.ForbidReuse()
	t.Update(o, func(u *Usage) { u.Stale = nil })
	for _, m := range u.Mappings {
		t.Change(m, func(m *Mapping) { m.Stale = nil })
		t.s.HavocNumbers(m.Copy, constraint.Interval{}, 0)
	}
}

// ForgetStaleIf wipes the ranges of all copies of a host object that are stale for some values of a number.
func (t Tables) ForgetStaleIf(o *memory.Object, number *sym.Atom) {
	holdsAnyway := func(r StaleRange) bool { return !r.When.Has(number) }
	if u := t.Usage(o); u.IsTracked() {
		t.Update(o, func(u *Usage) { u.Stale = plist.Filter(u.Stale, holdsAnyway) })
		for _, m := range u.Mappings {
			t.Change(m, func(m *Mapping) { m.Stale = plist.Filter(m.Stale, holdsAnyway) })
		}
	}
}

package access

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
)

// Settle applies and checks the accesses of a summary, in order.
func (x *Checker) Settle(s *machine.State, summary *machine.Summary) {
	log := summary.Accesses
	footprints := make([]*constraint.Footprint, len(log))
	footprintOf := func(i int) *constraint.Footprint {
		if footprints[i] == nil {
			footprints[i] = x.Footprint(s, &log[i], summary.Start)
		}
		return footprints[i]
	}
	x.Steps += len(log)
	lastWrite, wasRead := map[*memory.Object]int{}, map[*memory.Object]bool{}
	for i := 1; i < len(log); i++ {
		if log[i].Write {
			lastWrite[log[i].Object] = i
		}
	}
	carriesState := x.Kernel != nil && updatesCurrentArray(s, log, lastWrite)
	for i := range log {
		a := &log[i]
		if c := s.Content(a.Object); c == nil || device.UsageOf(c).DeclaredOnDevice || repeatsEarlier(log[:i], a) {
			continue
		}
		footprint := footprintOf(i)
		x.RelyOnUse(s, a.Object)
		if a.Object.IsCopy() && x.Kernel != nil && !a.Possible {
			x.checkSection(s, a, footprint)
		}
		if (a.Object.Tracked || a.Object.API != nil) && x.IsOnDevice() && !a.Possible {
			x.checkBounds(s, a, footprint)
		}
		if !a.Write {
			x.noteRead(s, a.Object)
			x.twins.noteRead(s, a, footprint.Reach)
		}
		if a.Write {
			x.applyWrite(s, a, footprint, wasRead[a.Object])
		} else if !a.Possible && !a.AnyCopy && (x.Operation == nil || !x.Operation.IsOnlyRecorded) {
			wasRead[a.Object] = true
			x.checkRead(s, read{a, footprint, lastWrite[a.Object] > i, summary.ReadsInputs, summary.WritesArray, carriesState}, func() (written []constraint.Interval) {
				for j := i + 1; j < len(log); j++ {
					if log[j].Write && log[j].Object == a.Object && mayPrecede(&log[j], a) {
						written = append(written, footprintOf(j).Reach)
					}
				}
				return written
			})
		}
		x.checkPending(s, a, footprint)
	}
	if x.Kernel != nil {
		x.checkElementPastEnd(s, log, footprintOf)
	}
}

// updatesCurrentArray reports whether a kernel reads and then writes an array that holds the result of
// an earlier kernel.
func updatesCurrentArray(s *machine.State, log []machine.Access, lastWrite map[*memory.Object]int) bool {
	seen := map[*memory.Object]bool{}
	for i, a := range log {
		if a.Object.IsCopy() && !seen[a.Object] && !a.Write && lastWrite[a.Object] > i && a.Offset.Is(sym.Varying) {
			if u := s.Devices().Usage(a.Object.Original); !u.IsStaleOnDevice() && (u.Fetched || len(u.Stale) > 0) {
				return true
			}
		}
		seen[a.Object] = true
	}
	return false
}

// applyWrite makes the other copies stale. inPlace says that the same summary has read the object.
func (x *Checker) applyWrite(s *machine.State, a *machine.Access, footprint *constraint.Footprint, inPlace bool) {
	if inPlace && x.Kernel == nil {
		x.reads.noteUpdateInPlace(a.Object)
	}
	if a.Object.IsCopy() {
		x.Seeds.WroteOnDevice(s.Memory(), a.Object.Original)
	}
	s.Devices().Wrote(device.Write{
		Footprint: footprint, Object: a.Object, Span: a.Span, Addr: a.Addr,
		Possible: a.Possible || x.reads.repeatsHost(s, a),
		AnyCopy:  a.AnyCopy, Kernel: x.KernelDirective(), InPlace: inPlace, Fill: a.Fill,
	})
	x.twins.noteWrite(s, a, footprint, inPlace)
	x.addOverwriteToLedger(s, a, footprint)
}

// repeatsEarlier reports whether a is the same as the latest access to its object.
func repeatsEarlier(earlier []machine.Access, a *machine.Access) bool {
	const window = 16
	for _, b := range slices.Backward(plist.Newest(earlier, window)) {
		if b.Object == a.Object {
			return b.Offset == a.Offset && b.Size == a.Size && b.Rows == a.Rows && b.When == a.When && b.Write == a.Write && b.Branch == a.Branch && b.Loop == a.Loop && b.Possible == a.Possible
		}
	}
	return false
}

// mayPrecede reports whether a write that stands after a read may, in an earlier pass of a loop
// that holds both, have supplied what it reads.
func mayPrecede(write, read *machine.Access) bool {
	// The guards that the read has and the write has not.
	guarded := false
	for own, other := read.Branch, write.Branch; own != other; {
		if own.Len() < other.Len() {
			other = other.Parent
			continue
		}
		if own.Cond.Mentions(isData) && !own.Cond.Mentions(countsPasses) {
			// Data that is no loop's bound may say whether an earlier launch has left something to read.
			return true
		}
		guarded, own = true, own.Parent
	}
	if write.Offset == read.Offset && !guarded {
		return false
	}
	for l := read.Loop; l != nil && l.Counter != nil; l = l.Outer {
		for m := write.Loop; m != nil && !l.Parallel; m = m.Outer {
			if m == l {
				return true
			}
		}
	}
	return false
}

func isData(a *sym.Atom) bool { return a.Kind == sym.Symbol && a.Flags&sym.Varying != 0 && a.Lo == nil }

func countsPasses(a *sym.Atom) bool { return a.Kind == sym.Counter }

package access

import (
	"slices"

	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/analyzers/internal/engine/trace"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// reads finds the reads of stale copies, and gathers over all paths of an entry the circumstances
// from which the rules judge whether the program meant them.
type reads struct {
	*machine.Machine
	// ofResults holds the host's reads that on some path get data that a device sent back.
	ofResults map[readSite]bool
	// logged holds the reads that are in the log, by their index there.
	logged map[int]readSite
	// oldValues holds the objects to which the host copied its old values of what a kernel updated in
	// place, with the indexes of those reads.
	oldValues map[*memory.Object][]int
	// unmappedWrites holds the host's last write to each object while it was not mapped.
	unmappedWrites map[*memory.Object]hostWrite
	// unfetched and unsent are logged when the entry ends, unless some path has made the copy.
	unfetched, unsent []missingCopy
}

// readSite is a read in one activation of its function.
type readSite struct {
	context point.Context
	span    ir.Span
}

type hostWrite struct {
	span  ir.Span
	frame *point.Frame
	// fill is set if a loop has stored that number in the elements, and nothing has written any since.
	fill sym.Value
}

func newReads(m *machine.Machine) reads {
	return reads{
		Machine: m, ofResults: map[readSite]bool{}, logged: map[int]readSite{},
		oldValues: map[*memory.Object][]int{}, unmappedWrites: map[*memory.Object]hostWrite{},
	}
}

func (x *reads) noteHostAccess(a *machine.Access, u *device.Usage) {
	switch {
	case a.Write:
		if x.Summary != nil && a.Offset.Is(sym.Varying) && !a.Possible {
			x.Summary.WritesArray = true
		}
		if !a.Possible && !u.IsTracked() && !a.Object.IsRegister() {
			write := hostWrite{span: a.Span, frame: x.Frame}
			if a.Offset.Is(sym.Varying) {
				write.fill = a.Fill
			}
			x.unmappedWrites[a.Object] = write
		} else {
			x.forgetFill(a.Object)
		}
	case len(u.Stale) > 0:
	case u.Fetched:
		x.ofResults[readSite{x.Frame.Context, a.Span}] = true
	case u.Trail != nil && x.Summary != nil:
		x.Summary.ReadsInputs = true
	}
}

// repeatsHost reports whether a device's write stores what the host had filled its copy with.
func (x *reads) repeatsHost(s *machine.State, a *machine.Access) bool {
	host := a.Object.Original
	repeats := host != nil && a.Fill != nil && (a.Fill == x.unmappedWrites[host].fill || a.Fill == x.Zero && s.HoldsOnlyZeros(host))
	if !repeats {
		x.forgetFill(host)
	}
	return repeats
}

func (x *reads) forgetFill(o *memory.Object) {
	if write := x.unmappedWrites[o]; write.fill != nil {
		write.fill = nil
		x.unmappedWrites[o] = write
	}
}

// circumstances returns those that are known when a read meets a stale range.
func (x *reads) circumstances(s *machine.State, r read, stale device.StaleRange) (c event.Circumstances) {
	if stale.Defect != device.BehindDevice {
		return ofHostWrite(stale, r.Frame)
	}
	host := r.Object.Host()
	for _, fact := range [...]struct {
		holds bool
		name  event.Circumstances
	}{
		{r.Object != host && stale.Kernel == x.KernelDirective(), event.SameKernel},
		{r.Object != host && r.updates && stale.InPlace, event.BothInPlace},
		{r.carriesState, event.CarriesState},
		{stale.ReadBack, event.DeviceReadItsWrite},
		{stale.Resident, event.Resident},
		{r.readsInputs && r.updates && r.Frame.Function.Callee.Name != stale.Site.Function, event.HostRecomputes},
		{host.HasUnknownOrigin() || s.Content(host).IsWritten(), event.HostHasValues},
	} {
		if fact.holds {
			c |= fact.name
		}
	}
	return c
}

// ofHostWrite returns the circumstances of the host's write that a range misses, if it misses one.
func ofHostWrite(stale device.StaleRange, reader *point.Frame) (c event.Circumstances) {
	if stale.AfterOldRead {
		c |= event.WrittenAfterOldRead
	}
	if stale.Writer != nil && !reader.IsRunning(stale.Writer) {
		c |= event.WrittenOnBothSides
	}
	return c
}

// watch remembers a read, by its index in the log, so that circumstances which show only later can be added to it.
func (x *reads) watch(r read, stale device.StaleRange, index int) {
	if stale.Defect != device.BehindDevice {
		return
	}
	x.logged[index] = readSite{r.Frame.Context, r.Span}
	if r.CopiedTo != nil && stale.InPlace {
		x.oldValues[r.CopiedTo] = append(x.oldValues[r.CopiedTo], index)
	}
}

func (x *reads) holdsOldValues(o *memory.Object) bool {
	_, holds := x.oldValues[o]
	return holds
}

func (x *reads) noteUpdateInPlace(o *memory.Object) {
	for _, index := range x.oldValues[o] {
		x.Journal.Log.BadReads[index].Circumstances |= event.CopyUpdatedInPlace
	}
}

func (x *reads) close() {
	x.logMissingCopies(x.unfetched, x.Seeds.FetchFirst)
	x.logMissingCopies(x.unsent, x.Seeds.SendAfter)
	for index, site := range x.logged {
		if x.ofResults[site] {
			x.Journal.Log.BadReads[index].Circumstances |= event.ReadsResultElsewhere
		}
	}
}

// withWriteBeforeMapping returns the host's write that a map with no copy left behind, if there is
// one, and adds it to a fault's trace. Storage that starts as zeros was written where it was born.
func (x *reads) withWriteBeforeMapping(s *machine.State, o *memory.Object, f *event.Fault) ir.Span {
	write, ok := x.unmappedWrites[o]
	switch {
	case ok && write.span != o.Born:
		f.Trace = trace.WithWriteBeforeMapping(f.Trace, write.span, write.frame)
	case !ok && slices.ContainsFunc(s.Content(o).Cells, func(c memory.Cell) bool { return c.Kind == memory.Zeros }):
		return o.Born
	}
	return write.span
}

package rules

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// badReads gathers the reads of one kind by the copy that they miss.
func (c *checker) badReads(kind event.BadReadKind) []*fault[event.BadRead] {
	// An old value may only follow from a fault that another rule reports: a section that is too short, a race,
	// or an update that went to the wrong device.
	short := causesOf(c.log.StrayAccesses, func(e event.StrayAccess) cause { return siteCause(e.Site) })
	racing := c.racingAccesses()
	onWrongDevice := causesOf(c.log.Absences, func(e event.Absence) cause {
		if e.Elsewhere.Directive == nil || !isOn(e.Site, ir.TargetUpdate) {
			return cause{}
		}
		return placeCause(e.Storage.Born, e.Fault)
	})
	level := func(e event.BadRead) finding.Level {
		switch {
		case e.Kind != kind,
			e.Cause == event.PartialCopy && short[siteCause(e.Site)],
			e.Cause == event.NoUpdate && onWrongDevice[placeCause(e.Storage.Born, e.Fault)],
			racing[placeCause(e.At, e.Fault)]:
			return silent
		case wantsOldCopy(e):
			return finding.Note
		}
		return byCertainty(e.Fault)
	}
	return byCause(unintendedReads(c.log.BadReads), level, func(e event.BadRead) []cause {
		if site := siteToChange(e); site.Span().IsValid() {
			return []cause{itemCause(site)}
		}
		if restsOnOtherFunctions(e.Fault) {
			return []cause{functionCause(e.Function+" "+cmp.Or(e.Basis.Class, e.Name), e.At)}
		}
		causes := []cause{placeCause(e.Write, e.Fault), placeCause(e.At, e.Fault)}
		if e.Kernel != nil {
			// One update beside the kernel mends all its reads or writes.
			causes = append(causes, placeCause(e.Kernel.Span, e.Fault))
		}
		return causes
	})
}

// siteToChange returns the map that fails to copy, or no site if the remedy is a new directive.
func siteToChange(e event.BadRead) event.Site {
	switch {
	case e.Cause == event.Firstprivate && e.Site.Item == nil && e.Kernel != nil:
		return event.Site{Directive: e.Kernel, Function: e.Site.Function, Name: e.Storage.Name}
	case isByDefaultmap(e):
	case e.Cause == event.NoUpdate && e.Kind != event.DeviceUninitialized, e.Site.Item == nil:
		return event.Site{}
	}
	return e.Site
}

func isByDefaultmap(e event.BadRead) bool {
	return e.Cause == event.WrongMapType && e.Site.Item == nil && e.Site.Directive != nil && e.Site.Directive.Clause(ir.Defaultmap) != nil
}

// deviceReader names what reads a device's copy: a kernel, or a function such as a GPU-aware MPI_Send.
func deviceReader(e event.BadRead) string {
	if e.Kernel == nil {
		return "the call"
	}
	return "the kernel"
}

// draftBadRead starts the finding with all its places.
func (c *checker) draftBadRead(f *fault[event.BadRead], lane finding.Lane, failure string) *draft {
	e := f.event
	d := c.draftAtSite(siteToChange(e), e.Fault, f.level)
	if restsOnOtherFunctions(e.Fault) && len(d.shared) == 0 {
		// One update in that function mends all its arrays.
		d.shares(functionCause(e.Function, e.At))
	}
	if restsOn(e.Fault, event.OthersSend) {
		d.fail(finding.Host, finding.Write, "the host writes %s, and nothing sends it", usedName(e.Fault))
	} else {
		d.fail(lane, finding.Read, failure, usedName(e.Fault))
	}
	if e.Site.Item != nil {
		d.relateSite(e.Site)
	}
	d.relate(e.Write, "the write that the read misses")
	d.relateKernel(e.Kernel)
	for _, other := range f.others {
		d.relate(other.At, "%s is also %s here", usedName(other.Fault), readOrWritten(restsOn(other.Fault, event.OthersSend)))
	}
	return d
}

func (d *draft) mentionScratchSpace(e event.BadRead) {
	if wantsOldCopy(e) {
		d.mayBeHarmless("if it is scratch space and the host's old values are wanted, nothing is wrong")
	}
}

// adviseCopyIn words and offers the remedy for a device copy that lacks the host's values.
func (d *draft) adviseCopyIn(e event.BadRead) {
	c, written := d.checker, mapType(e.Site)
	update := d.update(ir.To, c.updateSite(e))
	switch {
	case e.Site.Caller != nil && e.Cause != event.Overwritten && e.Cause != event.PartialCopy:
		d.advise("put %s between the host's write and %s", update, deviceReader(e))
	case e.Cause == event.AlreadyPresent && copiesIn(e.Site) && !d.speaksOpenACC():
		d.advise("add the 'always' modifier, or put %s before %s", update, deviceReader(e))
		d.offerAlways(e.Site)
	case e.Cause == event.Undeclared:
		d.advise("name it in {a 'declare target' directive}, and put %s after the host's write", update)
	case e.Cause == event.Overwritten:
		d.advise("drop this copy or, if the host needs the kernel's result, copy the other way")
	case e.Cause == event.PartialCopy:
		d.advise("{widen the section} to all that %s reads", deviceReader(e))
	case e.Cause == event.WrongMapType && (written == ir.MapAlloc || written == ir.MapFrom) && !writesWhileMapped(e.Trace) && !neverCreatesCopy(e.Site):
		copying := map[ir.MapType]ir.MapType{ir.MapAlloc: ir.MapTo, ir.MapFrom: ir.MapToFrom}[written]
		d.advise("%s, or write it on the device before it is read", d.remap(e.Site, copying))
		// If the host has not written it either, a copy would only hide the fault, and the copy of a
		// section that is too long would add one.
		overrun := c.overrunSites()
		isSafe := func(e event.BadRead) bool { return e.Write.IsValid() && !overrun[siteCause(e.Site)] }
		d.offerMapType(safety(isSafe(e)), c.widestSite(e, func(other event.BadRead) bool { return isSafe(other) == isSafe(e) }), copying)
	case e.Kind == event.DeviceUninitialized && !e.Write.IsValid():
		d.advise("write it on the device first, or copy it there with %s", update)
	case e.Cause == event.AlreadyPresent && copiesIn(e.Site) && e.Site.Item != nil:
		d.advise("put %s before %s", update, deviceReader(e))
		d.offerUpdate(ir.To, e)
	default:
		d.advise("put %s between the host's write and %s", update, deviceReader(e))
		d.offerUpdate(ir.To, e)
	}
}

// widestSite returns the site of a read. If every item of its clause has a like fault, it returns the whole
// clause, as a site with no item, so that one fix mends them all.
func (c *checker) widestSite(e event.BadRead, alike func(event.BadRead) bool) event.Site {
	site := e.Site
	if site.Clause == nil || len(site.Clause.Items) < 2 {
		return site
	}
	reads := unintendedReads(c.log.BadReads)
	for _, item := range site.Clause.Items {
		if !slices.ContainsFunc(reads, func(other event.BadRead) bool {
			return other.Site.Item == item && other.Kind == e.Kind && other.Cause == e.Cause && !wantsOldCopy(other) && alike(other)
		}) {
			return site
		}
	}
	site.Item = nil
	return site
}

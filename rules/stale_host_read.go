package rules

import (
	"cmp"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkStaleHostRead(c *checker) {
	reportForgottenDownloads(c)
	for _, f := range c.badReads(event.HostStale) {
		e := f.event
		d := c.draftBadRead(f, finding.Host, "the host reads its own, old copy of %s")
		item, written := c.item(e.Site, e.Fault), mapType(e.Site)
		update := d.update(ir.From, c.updateSite(e))
		switch {
		case d.sayMissingCopy(e):
		case e.Cause == event.Firstprivate:
			wordFirstprivate(d, e)
		case e.Cause == event.Undeclared:
			d.say("a function that the kernel calls writes %s, which is not {'declare target'}, so the host never sees the write", declaredName(e.Fault))
			d.advise("name it in {a 'declare target' directive}, and put %s before the host reads it", update)
		case e.Cause == event.StillReferenced && d.speaksOpenACC():
			wordCounters(d, e, update)
		case e.Cause == event.StillReferenced:
			d.say("%s is not copied back, because an earlier map still holds it, so the host reads an old value", item)
			d.advise("put %s before the host reads it", update)
			// With "always, tofrom" the host's copy would also overwrite the device's.
			if written == ir.MapFrom && e.Site.Caller == nil {
				d.Help = "add the 'always' modifier, or " + d.Help
				d.offerAlways(e.Site)
			}
		case e.Cause == event.AlwaysPresent:
			d.say("%s is {'declare target'}, so %s copies nothing back and the host reads an old value", item, d.copier(e.Site))
			d.advise("put %s before the host reads it", update)
			d.offerUpdate(ir.From, e)
		case e.Cause == event.Overwritten:
			d.say("copying %s to the device overwrites what a kernel wrote, so the host gets its old values back", item)
			d.advise("drop this copy, or copy the other way")
		case isByDefaultmap(e):
			d.say("%s is mapped by 'defaultmap' with no copy back, so the host never sees what the device wrote", item)
			d.advise("name it in a 'map' clause of type 'from' or 'tofrom'")
		case e.Cause == event.PartialCopy:
			d.say("only a part of what the device wrote to %s is copied back, and the host reads the old rest", declaredName(e.Fault))
			d.advise("{widen the section} to all that the host reads")
		case e.Cause == event.WrongMapType && written != ir.MapOmitted:
			d.say("%s %s, which copies nothing back, so the host never sees what the device wrote", item, d.howMapped(e.Site))
			adviseCopyOut(d, c.widestSite(e, func(event.BadRead) bool { return true }), update)
		default:
			d.say("the host reads an old value of %s: the device changed it, and nothing copied it back", usedName(e.Fault))
			d.advise("put %s between the kernel and this read", update)
			d.offerUpdate(ir.From, e)
		}
		d.mentionScratchSpace(e)
		d.report()
	}
}

// wordCounters words a copy back that one of OpenACC's two reference counters has prevented.
func wordCounters(d *draft, e event.BadRead, update string) {
	c := d.checker
	d.advise("put %s before the host reads it", update)
	if !endsMapped(e.Trace) {
		d.advise("put %s before it is {unmapped}", update)
	}
	d.offerUpdate(ir.From, e)
	region, isExit := c.openRegion(e.Trace), isOn(e.Site, ir.TargetExitData) && !isStructured(e.Site)
	if region.IsValid() {
		d.say("%s is not copied back, because an enclosing data region still holds it, so the host reads an old value", c.item(e.Site, e.Fault))
		d.relate(region, "this region holds it until its end")
		if isExit {
			d.Help += d.sprintf("; nothing ends a region's reference early, not even {'finalize'}")
		}
		return
	}
	d.say("%s is not copied back, because an earlier %s still holds it, so the host reads an old value", c.item(e.Site, e.Fault), c.firstEntry(e.Trace))
	if isExit && e.Site.Directive.Clause(ir.Finalize) == nil {
		d.Help += d.sprintf(", or end all such references here with {'finalize'}")
	}
}

func adviseCopyOut(d *draft, site event.Site, update string) {
	switch written := mapType(site); {
	case written == ir.MapDelete || site.Caller != nil || isDynamicEntry(site) || neverCreatesCopy(site):
		d.advise("put %s before it is {unmapped}", update)
	case written == ir.MapTo:
		d.advise("%s", d.remap(site, ir.MapToFrom))
		d.offerMapType(unsafe, site, ir.MapToFrom)
	default:
		d.advise("%s", d.remap(site, ir.MapFrom))
		d.offerMapType(unsafe, site, ir.MapFrom)
	}
}

func wordFirstprivate(d *draft, e event.BadRead) {
	name := cmp.Or(e.Site.Name, e.Storage.Name, e.Name)
	clause := d.words.dataClause(ir.MapToFrom, cmp.Or(name, "..."))
	if e.Site.Clause != nil && (e.Site.Clause.Kind == ir.Firstprivate || e.Site.Clause.Kind == ir.Private) {
		d.say("%s is private to the kernel, so the host never sees what the kernel wrote", quoteOr(name, "the variable"))
		d.advise("use '%s' in place of '%s'", clause, e.Site.Clause.Name)
		return
	}
	d.say("%s is a scalar with no {map clause}, so the kernel changes a private copy that the host never sees", quoteOr(name, "the variable"))
	// If the threads add to the scalar, a map would leave them racing, so advise the reduction.
	for _, race := range d.checker.log.KernelRaces {
		if isLostSum(e, race) && race.Remedy != nil && race.Remedy.Kind == ir.Reduction {
			d.offerSharing(race.Remedy)
			return
		}
	}
	d.advise("add '%s' to {the 'target' directive}", clause)
	if e.Kernel != nil && name != "" {
		d.offerClause(unsafe, e.Kernel, clause)
	}
}

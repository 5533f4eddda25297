package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkNotMapped(c *checker) {
	overrun := c.overrunSites()
	level := func(e event.Absence) finding.Level {
		switch {
		case overrun[siteCause(e.Site)] || isOptionalUpdate(e) || hasIfPresent(e.Site) && e.Elsewhere.Directive == nil:
			return silent
		case assertsPresence(e.Site):
			return byCertainty(e.Fault)
		}
		return finding.Warning // the specification lets the directive do nothing
	}
	blame := func(e event.Absence) []cause { return siteOrAt(e.Site, e.Fault) }
	for _, f := range byCause(c.log.Absences, level, blame) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item, where := c.item(e.Site, e.Fault), d.sprintf("is {not mapped}")
		d.advise("{map it} first, {with 'target enter data' or a 'target data' region that lasts until here}")
		if e.PresentAtOtherTimes && isOpenACC(e.Site.Directive) && e.Elsewhere.Directive == nil {
			adviseIfPresent(d, e.Site)
		}
		if restsOn(e.Fault, event.AlwaysMapped) {
			where = d.sprintf("is no longer {mapped}")
			d.advise("move this before the call or directive that {unmaps it}")
		}
		if e.Elsewhere.Directive != nil {
			where = d.sprintf("is {mapped} only on another device")
			d.advise("{name the same device as the directive that maps it}")
			offerDevice(d, e.Site, e.Elsewhere)
		}
		d.say("%s %s, so %s", item, where, absenceEffect(d, e.Site))
		d.fail(finding.Device, finding.Count, "%s is not found on this device", item)
		d.relate(e.Elsewhere.Span(), "it is {mapped} on another device here")
		d.relateBirth()
		d.report()
	}
}

// assertsPresence reports whether absent storage is an error at a site. That holds for an implicit map too, which
// misses its storage only under defaultmap(present) or default(present).
func assertsPresence(site event.Site) bool {
	return site.Clause != nil && site.Clause.Present || site.Clause == nil && isOn(site, ir.Target) || needsIfPresent(site) && !hasIfPresent(site)
}

// needsIfPresent reports whether a site is one of OpenACC's at which absent data is an error unless a clause excuses it.
func needsIfPresent(site event.Site) bool {
	return isOpenACC(site.Directive) && (isOn(site, ir.TargetUpdate) || isOn(site, ir.HostData))
}

func hasIfPresent(site event.Site) bool {
	return site.Directive != nil && site.Directive.Clause(ir.IfPresent) != nil
}

// adviseIfPresent adds the remedy for code that runs both with and without a copy on the device.
func adviseIfPresent(d *draft, site event.Site) {
	if isOn(site, ir.Routine) {
		d.advise("it is present at other times: test 'acc_is_present' first, or put it on the device earlier")
		return
	}
	d.advise("it is present at other times: add 'if_present', or put it on the device earlier")
	d.offerClause(unsafe, site.Directive, "if_present")
}

func absenceEffect(d *draft, site event.Site) string {
	switch {
	case needsIfPresent(site) && !hasIfPresent(site):
		return quote(site.Directive.Name) + " is an error at run time"
	case isOpenACC(site.Directive) && site.Clause == nil && assertsPresence(site):
		return "'default(present)' ends the program"
	case assertsPresence(site):
		return "'present' ends the program"
	case isOn(site, ir.TargetUpdate):
		return "this update copies nothing"
	case isOn(site, ir.TargetExitData):
		return d.sprintf("{this 'exit data'} copies nothing back")
	case site.Clause != nil && (site.Clause.Kind == ir.UseDevicePtr || site.Clause.Kind == ir.UseDeviceAddr):
		return quoteOr(site.Clause.Name, "the clause") + " yields no device address"
	}
	return "the directive does not find it"
}

// offerDevice suggests repeating the device clause of an earlier directive on a later one that has none.
func offerDevice(d *draft, later, earlier event.Site) {
	c := d.checker
	if later.Directive == nil || earlier.Directive == nil || later.Directive.Clause(ir.Device) != nil || earlier.Directive.Clause(ir.Device) == nil {
		return
	}
	clause := c.spelling(earlier.Directive.Clause(ir.Device).Span)
	if clause != "" && later.Function == earlier.Function && c.canRepeat(later.Function, clause, earlier.Directive.Span, later.Directive.Span) {
		d.offerClause(unsafe, later.Directive, clause)
	}
}

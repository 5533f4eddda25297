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
		case overrun[siteCause(e.Site)] || isOptionalUpdate(e):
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
		item, where := c.item(e.Site, e.Fault), "is not mapped"
		d.advise("map it first, with 'target enter data' or a 'target data' region that lasts until here")
		if restsOn(e.Fault, event.AlwaysMapped) {
			where = "is no longer mapped"
			d.advise("move this before the call or directive that unmaps it")
		}
		if e.Elsewhere.Directive != nil {
			where = "is mapped only on another device"
			d.advise("name the same device as the directive that maps it")
			offerDevice(d, e.Site, e.Elsewhere)
		}
		d.say("%s %s, so %s", item, where, absenceEffect(e.Site))
		d.fail(finding.Device, finding.Count, "%s is not found on this device", item)
		d.relate(e.Elsewhere.Span(), "it is mapped on another device here")
		d.relateBirth()
		d.report()
	}
}

// assertsPresence also holds for an implicit map, which fails only under defaultmap(present).
func assertsPresence(site event.Site) bool {
	return site.Clause != nil && site.Clause.Present || site.Clause == nil && isOn(site, ir.Target)
}

func absenceEffect(site event.Site) string {
	switch {
	case assertsPresence(site):
		return "'present' ends the program"
	case isOn(site, ir.TargetUpdate):
		return "this update copies nothing"
	case isOn(site, ir.TargetExitData):
		return "this 'exit data' copies nothing back"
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
		d.offerClause(later.Directive, clause)
	}
}

package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkSectionOverlap(c *checker) {
	overrun := c.overrunSites()
	level := func(e event.Overlap) finding.Level {
		if overrun[siteCause(e.Site)] {
			return silent
		}
		return byCertainty(e.Fault)
	}
	for _, f := range byCause(c.log.Overlaps, level, func(e event.Overlap) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item, present := c.item(e.Site, e.Fault), quoteOr(c.itemText(e.Present), "another part")
		if item == present || e.Site.Caller != nil {
			item, present = "this section of "+declaredName(e.Fault), "an earlier one"
		}
		if e.Member {
			d.say("%s {is mapped} while %s of the same struct is present, and a runtime cannot extend {a mapped struct}", item, present)
			d.advise("{map the whole struct}, or all the members that are needed, in the first {directive}")
		} else {
			d.say("%s reaches beyond %s, which is already present, and a runtime cannot extend {a mapping}", item, present)
			d.advise("{map the whole range} in the first {directive}, or {unmap the first section} before this one")
		}
		d.fail(finding.Device, finding.Allocate, "%s would extend {the mapping}", item)
		d.relateSite(e.Present)
		d.report()
	}
}

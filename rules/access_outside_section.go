package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

// overrunSites is the items that section-out-of-bounds reports. What else goes wrong at one follows from that.
func (c *checker) overrunSites() map[cause]bool {
	return causesOf(c.log.Overruns, func(e event.Overrun) cause { return siteCause(e.Site) })
}

func checkAccessOutsideSection(c *checker) {
	overrun := c.overrunSites()
	level := func(e event.StrayAccess) finding.Level {
		if overrun[siteCause(e.Site)] {
			return silent
		}
		return byCertainty(e.Fault)
	}
	for _, f := range byCause(c.log.StrayAccesses, level, func(e event.StrayAccess) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		verb, section := readsOrWrites(e.Write), quoteOr(c.itemText(e.Site), "a part of it")
		accessed, mapped := elements(e.Accessed), elements(e.Section)
		if accessed != "" {
			d.say("the kernel %s %s of %s, but only %s is mapped", verb, accessed, variable(e.Fault), section)
		} else {
			d.say("the kernel %s elements of %s that are not on the device: only %s is mapped", verb, variable(e.Fault), section)
		}
		if dim := onlyDim(e.Site); dim != nil && dim.Subscript {
			d.advise("%s is one element; a section needs a colon: [first:length]", section)
		} else {
			d.advise("map one section that holds all that the kernel touches, or narrow the kernel's range")
		}
		if mapped != "" {
			d.fail(finding.Device, accessAction(e.Write), "the kernel %s %s outside the mapped %s", verb, named(e.Fault), mapped)
		} else {
			d.fail(finding.Device, accessAction(e.Write), "the kernel %s %s outside the mapped section", verb, named(e.Fault))
		}
		d.relateKernel(e.Kernel)
		for _, other := range f.others {
			d.relate(other.At, "the kernel also %s outside the section here", readsOrWrites(other.Write))
		}
		d.report()
	}
}

package rules

import (
	"regexp"
	"slices"
	"strings"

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
			offerLongerSection(d, e)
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

var identifier = regexp.MustCompile(`[A-Za-z_]\w*`)

// offerLongerSection suggests the end of the accesses as the length, if that can be put in the
// names of the written one. The section of an enter data has a twin that would have to change too.
func offerLongerSection(d *draft, e event.StrayAccess) {
	section := d.checker.section(e.Site)
	compact := strings.NewReplacer(" ", "").Replace
	if !isStructured(e.Site) || e.Section.First != "0" || section.First != "" && section.First != "0" ||
		compact(e.Section.End) != compact(section.Length) || e.Accessed.End == "" ||
		e.Accessed.First == "" || strings.Contains(e.Accessed.First, "-") {
		return
	}
	known := identifier.FindAllString(section.Length, -1)
	if !slices.ContainsFunc(identifier.FindAllString(e.Accessed.End, -1), func(name string) bool { return !slices.Contains(known, name) }) {
		d.offerLength(section, e.Accessed.End)
	}
}

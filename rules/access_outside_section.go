package rules

import (
	"cmp"
	"slices"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/toolchain"
)

// overrunSites returns the items that section-out-of-bounds reports. Their other faults are only consequences.
func (c *checker) overrunSites() map[cause]bool {
	return causesOf(c.log.Overruns, func(e event.Overrun) cause { return siteCause(e.Site) })
}

func checkAccessOutsideSection(c *checker) {
	reportKernelOverruns(c)
	overrun := c.overrunSites()
	level := func(e event.StrayAccess) finding.Level {
		if overrun[siteCause(e.Site)] || e.Why >= event.OutsideBlock {
			return silent
		}
		if e.Why == event.MemberNotNamed && c.comesFromOpenACC(e.Fault) {
			return silent
		}
		if e.Why == event.MemberNotNamed && slices.ContainsFunc(c.log.Unmapped, func(u event.UnmappedAccess) bool { return u.Kernel == e.Kernel && u.Name == e.Name }) {
			return silent // what the member points to is not mapped either
		}
		if e.Why == event.MemberNotNamed && c.toolchainAt(e.At).Exposure(toolchain.OtherMembersNotMapped) == toolchain.Unaffected {
			return finding.Note
		}
		return byCertainty(e.Fault)
	}
	for _, f := range byCause(c.log.StrayAccesses, level, func(e event.StrayAccess) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		wordStrayAccess(d, e)
		if mapped := elements(e.Section); mapped != "" {
			d.fail(finding.Device, accessAction(e.Write), "the kernel %s %s outside the {mapped} %s", readsOrWrites(e.Write), usedName(e.Fault), mapped)
		} else {
			d.fail(finding.Device, accessAction(e.Write), "the kernel %s %s outside the {mapped} section", readsOrWrites(e.Write), usedName(e.Fault))
		}
		d.relateKernel(e.Kernel)
		for _, other := range f.others {
			d.relate(other.At, "the kernel also %s outside the section here", readsOrWrites(other.Write))
		}
		d.report()
	}
}

func wordStrayAccess(d *draft, e event.StrayAccess) {
	verb, section := readsOrWrites(e.Write), quoteOr(d.checker.itemText(e.Site), "a part of it")
	if e.Site.Caller != nil {
		section = "the section that this call gives"
	}
	switch e.Why {
	case event.MemberNotMapped:
		d.say("the kernel %s %s, but of its struct only other members are {mapped}", verb, usedName(e.Fault))
		d.advise("{map that member too}, in the same directive, or {map the whole struct}")
	case event.MemberNotNamed:
		d.say("the kernel %s %s, but Clang maps no other member of a struct once a clause names %s", verb, usedName(e.Fault), section)
		d.advise("{map that member too}, in the same directive, or {map the whole struct}")
	case event.LengthOfTwin:
		d.say("%s has the length of %s, but the kernel goes by the length that %s was allocated with", section, quoteOr(e.Twin, "another array"), declaredName(e.Fault))
		d.advise("give the section the array's own length")
	case event.OutsideRange, event.OutsideBlock, event.RoundedGrid:
		wordOutsideRange(d, e, verb, section)
	}
}

func wordOutsideRange(d *draft, e event.StrayAccess, verb, section string) {
	accessed := cmp.Or(elements(e.Accessed), "elements")
	isWhole := e.Site.Name != "" && !strings.Contains(e.Site.Name, "[") && !strings.HasPrefix(e.Site.Name, "*")
	switch {
	case isWhole && e.Section.End != "":
		d.say("the kernel %s %s of %s, but {what is mapped of it} has only %s", verb, accessed, declaredName(e.Fault), elements(e.Section))
	case isWhole:
		d.say("the kernel %s %s of %s that lie outside {what is mapped of it}", verb, accessed, declaredName(e.Fault))
	case e.Accessed.End != "":
		d.say("the kernel %s %s of %s, but only %s is {mapped}", verb, accessed, declaredName(e.Fault), section)
	default:
		d.say("the kernel %s elements of %s that are not on the device: only %s is {mapped}", verb, declaredName(e.Fault), section)
	}
	if dim := onlyDim(e.Site); dim != nil && dim.Subscript {
		d.advise("%s is one element; a section needs a colon: [first:length]", section)
	} else {
		d.advise("{map one section} that holds all that the kernel touches, or narrow the kernel's range")
		offerLongerSection(d, e)
	}
}

// offerLongerSection suggests the end of the accesses as the length, if that uses no name which the written
// length lacks. It leaves an enter data alone, since its exit data would have to change too.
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

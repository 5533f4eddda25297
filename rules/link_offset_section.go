package rules

import (
	"cmp"
	"fmt"
	"strconv"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/toolchain"
)

func checkLinkOffsetSection(c *checker) {
	level := func(e event.LinkOffset) finding.Level {
		if c.comesFromOpenACC(e.Fault) {
			return silent
		}
		return map[toolchain.Exposure]finding.Level{
			toolchain.Possible: finding.Warning, toolchain.Affected: finding.Error, toolchain.Unaffected: silent,
		}[c.toolchainAt(e.At).Exposure(toolchain.LinkOffsetIgnored)]
	}
	for _, f := range byCause(c.log.LinkOffsets, level, func(e event.LinkOffset) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item, whole := c.item(e.Site, e.Fault), quoteOr(e.Storage.Name, "it belongs to")
		versions := toolchain.LinkOffsetIgnored.Versions()
		if f.level == finding.Error {
			versions = c.toolchainAt(e.At).String()
		}
		d.say("%s does not start at the first byte of the 'link' variable %s, and with %s the offset is ignored, so kernels use the wrong elements",
			item, whole, versions)
		d.advise("map it from its start, or build with GCC 15 or later")
		offerSectionFromZero(d, e.Site)
		d.fail(finding.HostToDevice, finding.Copy, "libgomp takes the start of %s for the start of the variable", item)
		d.relateBirth()
		d.report()
	}
}

func offerSectionFromZero(d *draft, site event.Site) {
	dim, written := onlyDim(site), mapType(site)
	// A wider "from" would bring back elements that the device never wrote.
	if dim == nil || written == ir.MapFrom || written == ir.MapOmitted {
		return
	}
	if _, isWhole := site.Item.Base.(*ir.GlobalAddr); !isWhole {
		return
	}
	parts := d.checker.section(site)
	first, length := parts.First, parts.Length
	if dim.Subscript {
		length = "1"
	}
	if first == "" {
		return
	}
	section := "[0:" + sectionEnd(first, length) + "]"
	// With "always" or "tofrom" the added elements would be copied over newer values.
	s := safety(written != ir.MapToFrom && !site.Clause.Always)
	d.offerText(s, dim.Span, section, "Widen the section to "+section)
}

// sectionEnd spells the end of a section, which is empty if its length is.
func sectionEnd(first, length string) string {
	a, errA := strconv.ParseInt(first, 0, 64)
	b, errB := strconv.ParseInt(length, 0, 64)
	switch {
	case length == "":
		return ""
	case cmp.Or(errA, errB) == nil:
		return strconv.FormatInt(a+b, 10)
	}
	return fmt.Sprintf("%s + %s", asSummand(first), asSummand(length))
}

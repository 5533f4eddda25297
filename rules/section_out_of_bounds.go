package rules

import (
	"cmp"
	"fmt"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkSectionOutOfBounds(c *checker) {
	reportCallOverruns(c)
	level := func(e event.Overrun) finding.Level {
		if e.Excess != nil {
			return silent
		}
		return byCertainty(e.Fault)
	}
	for _, f := range byCause(c.log.Overruns, level, func(e event.Overrun) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item, object := c.item(e.Site, e.Fault), quoteOr(e.Storage.Name, "its object")
		if e.Site.Caller != nil {
			item, object = "the section that this call gives", quoteOr(e.Site.Caller.Name, object)
		}
		dim := onlyDim(e.Site)
		switch {
		case isOn(e.Site, ir.Routine) && e.Site.Caller == nil:
			wordRoutineOverrun(d, e, object)
		case restsOn(e.Fault, event.AllocatedShorter) && !e.Certain:
			d.say("%s is longer than %s is wherever that is allocated", item, className(e.Fault))
			d.advise("shorten the section, or allocate more")
		case e.BeforeStart:
			d.say("%s starts before the first element of %s", item, object)
			d.advise("start the section inside %s", object)
		case dim != nil && dim.Subscript:
			d.say("%s is one element, and it lies past the end of %s", item, object)
			d.advise("a section needs a colon: [first:length]")
			if index := c.section(e.Site).First; index != "" && e.Section.First != "" && e.Section.First == e.Object.End {
				d.offerText(unsafe, dim.Span, "[0:"+index+"]", d.sprintf("{Map the section} [0:%s]", index))
			}
		default:
			d.say("%s reaches past the end of %s%s", item, object, explanations[likelyMistake(e)])
			adviseLength(d, e)
		}
		if section, whole := elements(e.Section), elements(e.Object); section != "" && whole != "" {
			d.fail(finding.Host, finding.Copy, "the section covers %s, but %s has %s", section, object, whole)
		} else {
			d.fail(finding.Host, finding.Copy, "the section covers memory outside %s", object)
		}
		d.relateBirth()
		d.report()
	}
}

func wordRoutineOverrun(d *draft, e event.Overrun, object string) {
	if e.BeforeStart {
		d.say("%s starts before the first element of %s", quote(e.Site.Directive.Name), object)
		d.advise("start inside it")
		return
	}
	d.say("%s reaches past the end of %s", quote(e.Site.Directive.Name), object)
	d.advise("pass a smaller size, which counts bytes, or allocate more")
}

var explanations = map[mistake]string{
	oneTooMany:    " by one element",
	endAsLength:   ": the second number of a section is a length, not an end index",
	bytesAsLength: ": the length of a section counts elements, not bytes",
	strideIgnored: ": the length of a section counts the elements taken, not those that the stride passes over",
}

func adviseLength(d *draft, e event.Overrun) {
	if e.Site.Caller != nil {
		d.advise("pass a range that lies inside it, or allocate more")
		return
	}
	section, length := d.checker.section(e.Site), e.Length
	switch {
	case section.Length == "":
	case likelyMistake(e) == endAsLength && section.First != "":
		length = asSummand(section.Length) + " - " + asSummand(section.First)
	case likelyMistake(e) == strideIgnored:
		length = cmp.Or(stridedLength(section.Length, onlyDim(e.Site)), length)
	}
	switch {
	case length == "":
		d.advise("shorten the section, or allocate more")
		return
	case isNumber(length):
		d.advise("shorten the section to a length of %s, or allocate more", length)
	default:
		d.advise("use the length '%s'", length)
	}
	d.offerLength(section, length)
}

// stridedLength spells how many elements a constant stride takes from a stretch of a written length.
func stridedLength(written string, dim *ir.Dim) string {
	stride, ok := dim.Stride.(*ir.Const)
	if !ok || stride.Value < 2 {
		return ""
	}
	if length, ok := dim.Length.(*ir.Const); ok && length.Value%stride.Value == 0 {
		return fmt.Sprintf("%s / %d", asSummand(written), stride.Value)
	}
	return fmt.Sprintf("(%s + %d) / %d", asSummand(written), stride.Value-1, stride.Value)
}

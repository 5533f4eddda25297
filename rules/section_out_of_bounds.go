package rules

import (
	"fmt"
	"regexp"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkSectionOutOfBounds(c *checker) {
	level := func(e event.Overrun) finding.Level { return byCertainty(e.Fault) }
	for _, f := range byCause(c.log.Overruns, level, func(e event.Overrun) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item, object := c.item(e.Site, e.Fault), quoteOr(e.Storage.Name, "its object")
		dim := onlyDim(e.Site)
		switch {
		case e.Mistake == event.BeforeStart:
			d.say("%s starts before the first element of %s", item, object)
			d.advise("start the section inside %s", object)
		case dim != nil && dim.Subscript:
			d.say("%s is one element, and it lies past the end of %s", item, object)
			d.advise("a section needs a colon: [first:length]")
			if index := c.spelling(dim.LowerSpan); index != "" && e.Section.First != "" && e.Section.First == e.Object.End {
				d.offerText(unsafe, dim.Span, "[0:"+index+"]", "Map the section [0:"+index+"]")
			}
		default:
			d.say("%s reaches past the end of %s%s", item, object, likelyMistake(e.Mistake))
			adviseLength(d, e, dim)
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

func likelyMistake(m event.Mistake) string {
	return map[event.Mistake]string{
		event.OneTooMany:    " by one element",
		event.EndAsLength:   ": the second number of a section is a length, not an end index",
		event.BytesAsLength: ": the length of a section counts elements, not bytes",
		event.StrideIgnored: ": the length of a section counts the elements taken, not those that the stride passes over",
	}[m]
}

func adviseLength(d *draft, e event.Overrun, dim *ir.Dim) {
	length := e.Length
	if dim != nil && e.Mistake == event.EndAsLength {
		if first, end := d.checker.spelling(dim.LowerSpan), d.checker.spelling(dim.LengthSpan); first != "" && end != "" {
			length = fmt.Sprintf("%s - %s", term(end), term(first))
		}
	}
	if dim != nil && e.Mistake == event.StrideIgnored && length == "" {
		length = stridedLength(d.checker.spelling(dim.LengthSpan), dim)
	}
	if length == "" {
		d.advise("shorten the section, or allocate more")
		return
	}
	d.advise("use the length '%s'", length)
	if dim != nil {
		d.offerText(unsafe, dim.LengthSpan, length, "Change the length to "+quote(length))
	}
}

// stridedLength spells how many elements a constant stride takes from a stretch of a written length.
func stridedLength(written string, dim *ir.Dim) string {
	stride, ok := dim.Stride.(*ir.Const)
	if !ok || stride.Value < 2 || written == "" {
		return ""
	}
	if length, ok := dim.Length.(*ir.Const); ok && length.Value%stride.Value == 0 {
		return fmt.Sprintf("%s / %d", term(written), stride.Value)
	}
	return fmt.Sprintf("(%s + %d) / %d", term(written), stride.Value-1, stride.Value)
}

// onlyDim returns the subscript or section of an item that has just one.
func onlyDim(site event.Site) *ir.Dim {
	if site.Item == nil || len(site.Item.Dims) != 1 {
		return nil
	}
	return &site.Item.Dims[0]
}

var product = regexp.MustCompile(`^(\w|\.|->|\s*[*/]\s*|\[\w*\]|\([^()]*\))+$`)

// term makes an expression fit to be added or subtracted.
func term(expression string) string {
	if product.MatchString(expression) {
		return expression
	}
	return "(" + expression + ")"
}

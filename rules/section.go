package rules

import (
	"regexp"
	"strconv"

	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/rules/internal/edit"
)

// onlyDim returns the subscript or section of an item that has just one. A routine has none in its text.
func onlyDim(site event.Site) *ir.Dim {
	if site.Item == nil || isOn(site, ir.Routine) || len(site.Item.Dims) != 1 {
		return nil
	}
	return &site.Item.Dims[0]
}

// section returns the parts of onlyDim. They are empty if there is none or a macro produced it.
func (s *setting) section(site event.Site) edit.Section {
	dim := onlyDim(site)
	if dim == nil {
		return edit.Section{}
	}
	parts, _ := s.text(dim.Span).Section(dim)
	return parts
}

// offerLength suggests another length for a section, but no bare number in place of a name.
func (d *draft) offerLength(section edit.Section, length string) {
	if section.Length != "" && (!isNumber(length) || isNumber(section.Length)) {
		d.offerText(unsafe, section.LengthSpan, length, "Change the length to "+quote(length))
	}
}

func isNumber(expression string) bool {
	_, err := strconv.ParseInt(expression, 0, 64)
	return err == nil
}

var product = regexp.MustCompile(`^(\w|\.|->|\s*[*/]\s*|\[\w*\]|\([^()]*\))+$`)

// asSummand puts parentheses around an expression that needs them in a sum or a difference.
func asSummand(expression string) string {
	if product.MatchString(expression) {
		return expression
	}
	return "(" + expression + ")"
}

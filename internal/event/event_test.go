package event_test

import (
	"testing"

	"omplint/internal/event"
	"omplint/internal/ir"
)

func TestSiteIsItsListItemOrElseItsDirective(t *testing.T) {
	d := &ir.Directive{NameSpan: ir.Span{Line: 1, Col: 13}}
	item := &ir.Item{Span: ir.Span{Line: 1, Col: 24}, Base: &ir.Load{Addr: &ir.LocalAddr{Local: &ir.Local{Name: "a"}}}}
	for name, c := range map[string]struct {
		site     event.Site
		variable string
		explicit bool
		span     ir.Span
	}{
		"map(a[0:n])":     {event.Site{Directive: d, Item: item, Name: "a[0:n]"}, "a", true, item.Span},
		"an implicit map": {event.Site{Directive: d, Name: "b"}, "b", false, d.NameSpan},
		"no site":         {},
	} {
		if s := c.site; s.Variable() != c.variable || s.IsExplicit() != c.explicit || s.Span() != c.span {
			t.Errorf("%s: variable %q, explicit = %v, at %v", name, s.Variable(), s.IsExplicit(), s.Span())
		}
	}
}

package rules

import (
	"fmt"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/rules/internal/edit"
)

// openMPWords is the vocabulary in which the rules are written, so it translates no term.
type openMPWords struct{}

func (openMPWords) term(openMP string) string { return openMP }
func (openMPWords) copier(event.Site) string  { return "its map" }

func (openMPWords) howMapped(site event.Site) string {
	return "is mapped " + quote(mapType(site).String())
}

func (openMPWords) remap(_ event.Site, to ir.MapType) string { return "map it " + quote(to.String()) }

func (openMPWords) retype(text *edit.Text, site event.Site, item string, to ir.MapType) (finding.Edit, string, bool) {
	return retypeMap(text, site, item, to.String())
}

// retypeMap is retype for a map type that may have modifiers before it.
func retypeMap(text *edit.Text, site event.Site, item, mapType string) (finding.Edit, string, bool) {
	if site.Item == nil {
		change, ok := text.Replace(site.Clause.TypeSpan, mapType)
		return change, "Change the map type to " + quote(mapType), ok
	}
	change, ok := text.Retype(site.Clause, site.Item, mapType)
	return change, "Map " + item + " as " + quote(mapType), ok
}

func (openMPWords) dataClause(t ir.MapType, item string) string {
	return fmt.Sprintf("map(%s: %s)", t, item)
}

func (openMPWords) update(direction ir.ClauseKind, item listItem) statement {
	return pragma(ir.OpenMP, fmt.Sprintf("target update %s(%s)", map[ir.ClauseKind]string{ir.To: "to", ir.From: "from"}[direction], item.text))
}

func (w openMPWords) release(item listItem) statement {
	return pragma(ir.OpenMP, "target exit data "+w.dataClause(ir.MapRelease, item.text))
}

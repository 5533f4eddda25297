package rules

import (
	"cmp"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file answers questions about an event.Site: a list item with its clause and directive, or an implicit map.

func isOn(site event.Site, construct ir.Construct) bool {
	return site.Directive != nil && site.Directive.Has(construct)
}

// isStructured reports whether a site maps for the length of a region.
func isStructured(site event.Site) bool {
	return isOn(site, ir.Target) || isOn(site, ir.TargetData) || isOn(site, ir.Declare)
}

// isDynamicEntry reports whether a site takes a reference that only an exit data gives back.
func isDynamicEntry(site event.Site) bool {
	return isOn(site, ir.TargetEnterData) && !isStructured(site)
}

// neverCreatesCopy reports whether a site is OpenACC's present or no_create, which a fix must not turn
// into a clause that copies.
func neverCreatesCopy(site event.Site) bool {
	return isOpenACC(site.Directive) && site.Clause != nil && (site.Clause.Present || site.Clause.NoCreate)
}

// mapType is the type with which a site maps, written or not. It is MapOmitted for no map clause.
func mapType(site event.Site) ir.MapType {
	switch {
	case site.Clause == nil || site.Clause.Kind != ir.Map:
		return ir.MapOmitted
	case site.Clause.MapType != ir.MapOmitted:
		return site.Clause.MapType
	case isOn(site, ir.TargetEnterData):
		return ir.MapTo
	case isOn(site, ir.TargetExitData):
		return ir.MapFrom
	}
	return ir.MapToFrom
}

// copiesIn reports whether a site asks for a copy to the device.
func copiesIn(site event.Site) bool {
	return mapType(site).HasTo()
}

// mapTypeOrDefault is like mapType, but gives tofrom for an implicit map.
func mapTypeOrDefault(site event.Site) ir.MapType { return cmp.Or(mapType(site), ir.MapToFrom) }

package rules

import (
	"cmp"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"

	"omplint/analyzers"
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// A fault is reported where the user must change the code. For a site in a wrapper that is the user's
// call, unless the wrapper is wrong for all its callers.

// placed yields the *event.Log that the rules read. In it a site keeps its Caller only if that call is at fault.
var placed = &analysis.Analyzer{
	Name:       "placed",
	Doc:        "decide which directive or call is at fault",
	Requires:   []*analysis.Analyzer{analyzers.Faults, givenSetting},
	ResultType: reflect.TypeFor[*event.Log](),
	Run: func(p *analysis.Pass) (any, error) {
		log := blameCallers(*p.ResultOf[analyzers.Faults].(*event.Log))
		log.BadReads = p.ResultOf[givenSetting].(*setting).blameEntries(log.BadReads)
		return log, nil
	},
}

func blameCallers(log event.Log) *event.Log {
	givesBounds := func(c *event.Caller) bool { return c.GivesBounds }
	log.Overruns = dropBlamelessCallers(log.Overruns, func(e *event.Overrun) (*event.Site, func(*event.Caller) bool) { return &e.Site, givesBounds })
	log.StrayAccesses = dropBlamelessCallers(log.StrayAccesses, func(e *event.StrayAccess) (*event.Site, func(*event.Caller) bool) { return &e.Site, givesBounds })
	// A caller cannot be blamed for leaving out a call that the wrapper does not offer.
	log.BadReads = dropBlamelessCallers(log.BadReads, func(e *event.BadRead) (*event.Site, func(*event.Caller) bool) {
		return &e.Site, func(c *event.Caller) bool {
			if e.Cause == event.PartialCopy {
				return c.GivesBounds
			}
			return e.Cause == event.Overwritten || e.Kind == event.HostStale && c.Fetch != "" || e.Kind != event.HostStale && c.Send != ""
		}
	})
	log.KeptReferences = dropBlamelessCallers(log.KeptReferences, func(e *event.KeptReference) (*event.Site, func(*event.Caller) bool) {
		return &e.Site, func(c *event.Caller) bool { return c.Release != "" && !e.Return.IsValid() }
	})
	return &log
}

// dropBlamelessCallers clears the Caller of each event's site, unless that call is at fault. siteOf gives
// the site and the test for that.
func dropBlamelessCallers[E any](events []E, siteOf func(*E) (*event.Site, func(*event.Caller) bool)) []E {
	events = slices.Clone(events)
	for i := range events {
		if site, isAtFault := siteOf(&events[i]); site.Caller != nil && !isAtFault(site.Caller) {
			site.Caller = nil
		}
	}
	return events
}

// placeOf returns where a finding about a site stands.
func placeOf(site event.Site) ir.Span { return cmp.Or(site.CallSpan(), site.Span()) }

// moveTo puts a finding at a wrapper's call.
func (d *draft) moveTo(caller *event.Caller) {
	inner := d.places[0]
	d.isAtCaller = true
	d.Inner = &finding.Place{Span: inner, Function: d.Function, Subject: d.Subject}
	d.Pos, d.End = d.checker.driver.Range(caller.Span)
	d.places[0], d.Function, d.Subject = caller.Span, caller.Function, cmp.Or(caller.Name, d.Subject)
	d.Item = d.Subject
	d.relate(inner, "the directive that this call runs")
}

// wrapperCopyCall returns the wrapper's own call that copies a fault's storage in a direction, or "".
func wrapperCopyCall(direction ir.ClauseKind, site event.Site, f event.Fault) string {
	switch caller := cmp.Or(site.Caller, f.Container); {
	case caller == nil:
		return ""
	case direction == ir.To:
		return caller.Send
	default:
		return caller.Fetch
	}
}

// release words what gives back a site's reference.
func (d *draft) release(site event.Site) string {
	if site.Caller != nil && site.Caller.Release != "" {
		return quote(site.Caller.Release)
	}
	return quote(d.wordsFor(site).release(d.checker.listItem(site)).words)
}

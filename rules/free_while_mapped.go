package rules

import (
	"cmp"

	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkFreeWhileMapped(c *checker) {
	explained := causesOf(c.log.KeptReferences, func(e event.KeptReference) cause {
		if !explainsDeath(e) || e.Doubtful {
			return cause{}
		}
		return siteCause(e.Site)
	})
	// Storage that dies under a nowait region is mapped only because the region has not ended.
	pending := causesOf(c.log.PendingDeaths, func(e event.PendingDeath) cause { return placeCause(e.At, e.Fault) })
	level := func(e event.MappedDeath) finding.Level {
		switch {
		case explained[siteCause(e.Site)], pending[placeCause(e.At, e.Fault)]:
			return silent
		case copiesBackLater(e.Site):
			return byCertainty(e.Fault)
		}
		return finding.Warning
	}
	blame := func(e event.MappedDeath) []cause {
		if e.Site.Caller != nil && e.Site.Caller.Release != "" {
			return []cause{itemCause(e.Site), placeCause(e.At, e.Fault)}
		}
		return []cause{siteCause(e.Site), placeCause(e.At, e.Fault)}
	}
	for _, f := range byCause(c.log.MappedDeaths, level, blame) {
		e := f.event
		d := c.draft(e.Fault, f.level)
		name := usedName(e.Fault)
		// One exit data mends all that a directive has mapped, or that a function frees.
		if e.How == event.Freed && isDynamicEntry(e.Site) {
			d.shares(cause{place: cmp.Or(e.Site.CallSpan(), e.Site.Directive.Span)})
			if e.Function != e.Site.Function {
				d.shares(functionCause(e.Function, e.At))
			}
			if e.Function != e.Site.Function && e.Site.Caller == nil {
				d.shares(functionCause(e.Site.Function, e.Site.Span()))
			}
		}
		switch {
		case copiesBackLater(e.Site):
			d.say("%s %s inside the region that {maps it}, whose end then copies into dead storage", name, dies(e.How))
		case restsOn(e.Fault, event.NothingElse):
			d.say("%s %s, and nothing in the program {unmaps it}, so a later object at its address finds the old device copy", name, dies(e.How))
		default:
			d.say("%s %s while {it is mapped}, so a later object at its address finds the old device copy", name, dies(e.How))
		}
		if isStructured(e.Site) {
			d.advise("move this past the end of the region")
		} else {
			d.advise("put %s before this", d.release(e.Site))
			if e.How != event.Reallocated && e.Function == e.Site.Function {
				d.offerRelease(e.Site, e.At)
			}
		}
		d.fail(finding.Host, finding.Release, "%s %s while it is still {mapped}", name, dies(e.How))
		d.relateSite(e.Site)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "%s also %s here", usedName(other.Fault), dies(other.How))
		}
		d.report()
	}
}

func copiesBackLater(site event.Site) bool {
	return isStructured(site) && mapType(site).HasFrom()
}

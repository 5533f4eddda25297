package rules

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
)

// explainsDeath reports whether a kept reference tells why its storage died while mapped. If so,
// missing-exit-data reports that storage, and otherwise free-while-mapped does.
func explainsDeath(e event.KeptReference) bool {
	return e.Why == event.KeptOnSomePaths || e.Why == event.KeptOnOtherDevice || e.Why == event.KeptEachPass
}

func checkMissingExitData(c *checker) {
	deaths := map[cause][]event.MappedDeath{}
	for _, e := range c.log.MappedDeaths {
		deaths[siteCause(e.Site)] = append(deaths[siteCause(e.Site)], e)
	}
	level := func(e event.KeptReference) finding.Level {
		switch {
		case len(deaths[siteCause(e.Site)]) > 0 && !explainsDeath(e):
			return silent
		case e.Why == event.KeptToEnd:
			return finding.Note
		}
		return finding.Warning
	}
	blame := func(e event.KeptReference) []cause { return siteOrAt(e.Site, e.Fault) }
	for _, f := range byCause(c.log.KeptReferences, level, blame) {
		e := f.event
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		wordKeptReference(d, e)
		endKeptReference(d, e, deaths[siteCause(e.Site)])
		d.relate(e.Return, "this return skips the release")
		d.relate(e.Release.Span(), "the release")
		for _, other := range f.others {
			d.relate(other.Return, "this return skips the release too")
		}
		for _, death := range deaths[siteCause(e.Site)] {
			d.relate(death.At, "%s %s here while {it is mapped}", declaredName(death.Fault), dies(death.How))
		}
		d.report()
	}
}

func wordKeptReference(d *draft, e event.KeptReference) {
	c := d.checker
	item, function := c.item(e.Site, e.Fault), functionName(e.Site.Function)
	release := d.release(e.Site)
	consequence := d.sprintf("so it stays on the device and {later maps of it} copy nothing")
	switch e.Why {
	case event.KeptToEnd:
		d.say("%s stays {mapped} until the program ends", item)
		d.advise("add %s after its last use, unless it is meant to stay", release)
	case event.KeptOnSomePaths:
		if e.Return.IsValid() {
			d.say("%s is not released when %s returns early, %s", item, function, consequence)
			d.advise("add %s before that return, or use a {'target data'} region in the caller", release)
		} else {
			d.say("%s is released on some paths only, %s", item, consequence)
			d.advise("make every path reach %s", release)
		}
	case event.KeptEachPass:
		d.say("%s {is mapped} on each pass of the loop and not released as often, %s", item, consequence)
		d.advise("add %s to the loop, or {map it once before the loop}", release)
	case event.KeptEachCall:
		d.say("%s {is mapped} on each call of %s and not released as often, %s", item, function, consequence)
		d.advise("add %s after its last use, or {map it once in the caller}", release)
	case event.KeptOnOtherDevice:
		d.say("%s is released on another device than it {is mapped on}, %s", item, consequence)
		d.advise("{give the 'enter data' and the 'exit data' the same 'device' clause}")
		offerDevice(d, e.Release, e.Site)
	case event.KeptPointerLost:
		d.say("the last pointer to %s is lost while {it is mapped}, so its device memory can never be released", item)
		d.advise("add %s before the pointer is lost", release)
	}
}

// endKeptReference ends the path, and offers the release that one path lacks.
func endKeptReference(d *draft, e event.KeptReference, deaths []event.MappedDeath) {
	last := e.Return
	if i := slices.IndexFunc(deaths, func(death event.MappedDeath) bool { return death.At == e.At }); i < 0 {
		d.fail(finding.Device, finding.Count, "%s is still {mapped} here", d.checker.item(e.Site, e.Fault))
	} else {
		d.fail(finding.Host, finding.Release, "%s %s while it is still {mapped}", usedName(deaths[i].Fault), dies(deaths[i].How))
		if deaths[i].Function == e.Site.Function {
			last = e.At
		}
	}
	if e.Why == event.KeptOnSomePaths {
		d.offerRelease(e.Site, last)
	}
}

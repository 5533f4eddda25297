package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkAsyncLocalEscape(c *checker) {
	level := func(e event.PendingDeath) finding.Level {
		if !e.Automatic {
			return silent
		}
		return byHazard(e.Operation, e.Fault)
	}
	// One finding covers all the places at which a variable dies, and all the variables of one operation that die at one place.
	blame := func(e event.PendingDeath) []cause {
		return []cause{placeCause(bufferSpan(e.Operation), e.Fault), placeCause(e.At, e.Fault), {place: e.At, name: e.Operation.Span.String()}}
	}
	for _, f := range byCause(c.log.PendingDeaths, level, blame) {
		e, op := f.event, f.event.Operation
		d := c.draftAt(bufferSpan(op), op.Function, e.Fault, f.level)
		what, death := wordAutomaticDeath(e.Fault)
		d.say("%s %s while %s", what, death, mayStillUse(op))
		d.advise("%s before it dies, or use storage that outlives the operation%s", waitAdvice(op), hazardCaveat(op))
		if e.How == event.HandedOut {
			what, death = declaredName(e.Fault), dies(e.How)
			d.say("%s %s while %s, and the caller gets nothing to wait on", what, death, mayStillUse(op))
			d.advise("%s before the return, or give the caller the stream or an event%s", waitAdvice(op), hazardCaveat(op))
		}
		d.offerWait(op, e.At, e.Function)
		d.fail(finding.Host, finding.Release, "%s %s with the operation pending", what, death)
		d.showOperation(op)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it also dies here with the operation pending")
			d.relateOperation(other.Operation)
		}
		d.report()
	}
}

// wordAutomaticDeath names automatic storage and words its death.
func wordAutomaticDeath(f event.Fault) (what, death string) {
	name := f.Storage.Name
	switch {
	case f.Storage.Class == event.Temporary:
		return "a temporary", "is destroyed"
	case isAllocated(f.Storage):
		return "the heap block of " + quoteOr(name, "a local object"), "is freed by its destructor"
	case name == "":
		return "a local variable", dies(event.ScopeEnd)
	case f.Storage.Class == event.Parameter:
		return "the parameter " + quote(name), dies(event.ScopeEnd)
	}
	return "the local " + quote(name), dies(event.ScopeEnd)
}

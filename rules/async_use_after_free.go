package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkAsyncUseAfterFree(c *checker) {
	level := func(e event.PendingDeath) finding.Level {
		if e.Automatic {
			return silent
		}
		return byHazard(e.Operation, e.Fault)
	}
	blame := func(e event.PendingDeath) []cause { return []cause{placeCause(e.At, e.Fault)} }
	for _, f := range byCause(c.log.PendingDeaths, level, blame) {
		e, op := f.event, f.event.Operation
		d := c.draft(e.Fault, f.level)
		d.say("%s %s while %s", usedName(e.Fault), dies(e.How), mayStillUse(op))
		d.advise("%s first%s", waitAdvice(op), hazardCaveat(op))
		d.offerWait(op, e.At, e.Function)
		d.fail(finding.Host, finding.Release, "%s %s with the operation pending", usedName(e.Fault), dies(e.How))
		d.showOperation(op)
		d.relateBirth()
		for _, other := range f.others {
			d.relateOperation(other.Operation)
		}
		d.report()
	}
}

package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

// racingAccesses returns the accesses that async-host-access reports. No other rule reports the old value that one reads.
func (c *checker) racingAccesses() map[cause]bool {
	return causesOf(c.log.HostConflicts, func(e event.HostConflict) cause { return placeCause(e.At, e.Fault) })
}

func checkAsyncHostAccess(c *checker) {
	level := func(e event.HostConflict) finding.Level {
		if pollsKernel(e) {
			return silent
		}
		return byHazard(e.Operation, e.Fault)
	}
	blame := func(e event.HostConflict) []cause {
		return []cause{placeCause(bufferSpan(e.Operation), e.Fault), placeCause(e.At, e.Fault)}
	}
	for _, f := range byCause(c.log.HostConflicts, level, blame) {
		e, op := f.event, f.event.Operation
		d := c.draft(e.Fault, f.level)
		d.say("the host %s %s while %s", readsOrWrites(e.Write), usedName(e.Fault), mayStillUse(op))
		d.advise("%s first%s", waitAdvice(op), hazardCaveat(op))
		d.offerWait(op, e.At, e.Function)
		d.fail(finding.Host, accessAction(e.Write), "the host %s %s with the operation pending", readsOrWrites(e.Write), usedName(e.Fault))
		d.showOperation(op)
		for _, other := range f.others {
			d.relate(other.At, "the host also %s it here", readsOrWrites(other.Write))
			d.relateOperation(other.Operation)
		}
		d.report()
	}
}

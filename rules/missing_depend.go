package rules

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkMissingDepend(c *checker) {
	level := func(e event.Race) finding.Level {
		switch {
		case e.Unread:
			return finding.Note
		case e.Staged:
			return byHazard(e.Later, e.Fault)
		}
		return byHazard(e.Earlier, e.Fault)
	}
	// The first race of a cause words the finding, so those that say less go last: one with an operation's own
	// earlier run, and then one with an unmapping.
	rank := func(e event.Race) int {
		switch {
		case racesWithItself(e):
			return 1
		case e.Later.Unmaps:
			return 2
		}
		return 0
	}
	races := slices.Clone(c.log.Races)
	slices.SortStableFunc(races, func(a, b event.Race) int { return rank(a) - rank(b) })
	// One wait before the later operation mends its races on all storage, and those that follow it.
	blame := func(e event.Race) []cause {
		causes := []cause{{place: e.Earlier.Span, name: "earlier"}}
		if !racesWithItself(e) {
			causes = append(causes, cause{place: cmp.Or(e.Later.Span, e.At)})
		}
		return causes
	}
	for _, f := range byCause(races, level, blame) {
		reportUnorderedOperations(c, f)
	}
}

// racesWithItself reports whether an operation meets its own earlier run, as in a loop.
func racesWithItself(e event.Race) bool {
	return e.Earlier.Span.IsValid() && e.Earlier.Span == e.Later.Span
}

func reportUnorderedOperations(c *checker, f *fault[event.Race]) {
	e, earlier, later := f.event, f.event.Earlier, f.event.Later
	d := c.draftAt(later.Span, later.Function, e.Fault, f.level)
	name := quoteOr(cmp.Or(e.Name, later.BufferName, e.Storage.Name), "storage")
	if later.IsKernel {
		name = declaredName(e.Fault)
	}
	other := operationName(earlier) + " before it"
	if racesWithItself(e) {
		other = "an earlier run of itself"
	}
	subject := operationName(later)
	if c.isEndOfRegion(e) {
		subject = "the end of " + subject
	}
	d.say("%s %s %s while %s may still be %s it",
		subject, doesTo(later), name, other, readingOrWriting(earlier))
	switch {
	case e.Staged:
		d.say("%s may read the pageable %s during the call, while %s may still be writing it", operationName(later), name, other)
		d.advise("%s in between, or use pinned memory, which is read in the queue's order", waitAdvice(earlier))
	case e.OrderedByChance:
		d.advise("%s in between; only a runtime that works in %s's default stream happens to order them", waitAdvice(earlier), cmp.Or(earlier.API, later.API))
	case waitClause(earlier) != "":
		adviseQueues(d, e)
	case earlier.Directive != nil && later.Directive != nil && !isOpenACC(earlier.Directive) && !isOpenACC(later.Directive):
		d.advise("name it in a 'depend' clause of both, 'out' where it is written and 'in' where it is read, or %s in between", waitAdvice(earlier))
	default:
		d.advise("%s in between, or make the later operation {depend on} the earlier%s", waitAdvice(earlier), hazardCaveat(earlier))
	}
	if e.Unread {
		d.mayBeHarmless("nothing reads the result, so this may do no harm")
	}
	offerOrdering(d, e)
	// The order of the devices' writes is just what is not known.
	d.Steps = slices.DeleteFunc(d.Steps, func(s finding.Step) bool { return s.Lane == finding.Device && s.Action == finding.Write })
	if earlier.Directive == nil && later.Directive != nil {
		d.dropSteps(later.Directive, func(s finding.Step) bool { return s.Action != finding.Queue })
	}
	d.fail(finding.Device, accessAction(later.Writes), "%s %s %s, in no order with the earlier operation", subject, doesTo(later), name)
	d.showOperation(earlier)
	for _, other := range f.others {
		d.relate(other.Earlier.Span, "this is pending too, and %s %s", readsOrWrites(other.Earlier.Writes), declaredName(other.Fault))
		d.relate(other.Later.Span, "this is unordered too, and %s %s", doesTo(other.Later), declaredName(other.Fault))
	}
	d.report()
}

// offerOrdering suggests a wait before the later operation, and in OpenACC also a wait clause on it.
func offerOrdering(d *draft, e event.Race) {
	c, earlier, later := d.checker, e.Earlier, e.Later
	start := later.Span
	if c.isEndOfRegion(e) {
		start = later.Directive.End
	} else if later.Directive != nil {
		start = later.Directive.Span
	}
	d.offerWait(earlier, start, later.Function)
	if !racesWithItself(e) && takesWaitClause(e) && (hasFixedQueue(earlier) ||
		earlier.Function == later.Function && c.canRepeat(later.Function, waitClause(earlier), earlier.Span, later.Span)) {
		d.offerClause(unsafe, later.Directive, waitClause(earlier))
	}
}

// adviseQueues words the remedy for work on a queue of OpenACC's, which only that queue or a wait orders.
func adviseQueues(d *draft, e event.Race) {
	switch wait := waitAdvice(e.Earlier); {
	case d.checker.isEndOfRegion(e):
		d.advise("%s before the region ends", wait)
	case takesWaitClause(e):
		d.advise("%s in between, add a %s clause here, or put both on the same async queue", wait, quote(waitClause(e.Earlier)))
	case isOpenACC(e.Later.Directive) || waitClause(e.Later) != "":
		d.advise("%s in between, or put both on the same async queue", wait)
	default:
		d.advise("%s in between", wait)
	}
}

// takesWaitClause reports whether a clause on the later operation can wait for the earlier. On a data region it
// would wait only at the start.
func takesWaitClause(e event.Race) bool {
	d := e.Later.Directive
	return waitClause(e.Earlier) != "" && isOpenACC(d) && !d.Has(ir.Routine) && !d.Has(ir.TargetData) && !d.Has(ir.Declare)
}

// isEndOfRegion reports whether the later operation is the end of a data region in whose body the earlier began.
func (c *checker) isEndOfRegion(e event.Race) bool {
	d, began := e.Later.Directive, e.Earlier.Span
	if d == nil || !d.Has(ir.TargetData) {
		return false
	}
	whole := spanWithBody(d)
	if began.File == whole.File && whole.Line < began.Line && began.Line <= whole.EndLine {
		return true
	}
	// A callee has started the earlier one if the region was open by then.
	opened := slices.IndexFunc(e.Trace, func(s event.Step) bool { return changesCount(s.Kind) && c.directiveAt(s.Span) == d })
	queued := slices.IndexFunc(e.Trace, func(s event.Step) bool { return s.Kind == event.Queued })
	return isOpenACC(d) && (e.Later.Unmaps || 0 <= opened && opened < queued)
}

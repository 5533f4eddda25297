package rules

import (
	"cmp"
	"fmt"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/traffic"
)

// A copy of a bounded size is worth a note if it has at least largeCopy bytes or, in a loop, more than scalarCopy.
const (
	largeCopy  = 64 << 10
	scalarCopy = 16
)

func checkNeedlessTransfer(c *checker) {
	type subject struct {
		place   ir.Span
		storage event.Storage
	}
	done, faulty := map[subject]bool{}, c.log.FaultyStorage()
	byReason := func(a, b event.NeedlessTransfer) int { return cmp.Compare(a.Why, b.Why) }
	for _, e := range slices.SortedStableFunc(slices.Values(c.log.NeedlessTransfers), byReason) {
		// One note covers both directions of a list item. Advice to put a loop in a data region covers all the
		// copies of that storage in the loop.
		own := subject{placeOf(e.Site), e.Storage}
		if e.Site.Directive == nil {
			own.place = e.At
		}
		region := own
		if e.Region != ir.MapOmitted && e.Why != event.SentAgain {
			region.place = e.Loop.Test
		}
		if isSettled := done[own] || done[region]; isSettled || faulty[e.Storage.Born] || !isWorthSaving(e) || timesTransfers(e) {
			done[own] = isSettled
			continue
		}
		done[own], done[region] = true, true
		reportNeedlessTransfer(c, e)
	}
}

func isWorthSaving(e event.NeedlessTransfer) bool {
	return e.Size.IsUnbounded || e.Size.Most >= largeCopy || e.Loop != nil && e.Size.Most > scalarCopy
}

// needless is the finding about a NeedlessTransfer.
type needless struct {
	*draft
	e event.NeedlessTransfer
	// inactiveTest is the preprocessor's test, if any, that leaves out code which names the storage.
	inactiveTest string
}

func reportNeedlessTransfer(c *checker, e event.NeedlessTransfer) {
	n := needless{e: e, inactiveTest: c.inactiveUse(e)}
	if e.Site.Directive != nil {
		n.draft = c.draftAtSite(e.Site, e.Fault, finding.Note)
	} else {
		n.draft = c.draft(e.Fault, finding.Note)
	}
	n.IsOfAllRuns = !e.IsLocal
	n.word()
	n.trace()
	n.report()
}

func (n needless) word() {
	e, what := n.e, n.name()+n.size()
	way := "from the device"
	if e.ToDevice {
		way = "to the device"
	}
	switch e.Why {
	case event.ForOneMember:
		n.say("all of %s is copied %s %s, though the kernel uses only %s (%s)", what, way, n.howOften(), quote(e.Member.Name), traffic.ByteCount(e.Member.Bytes))
		n.adviseMember()
	case event.NeverUsed:
		n.say("%s is copied to the device %s, and nothing there reads it", what, n.howOften())
		n.adviseNoCopy()
	case event.ConstantInLoop:
		n.say("%s is copied to the device %s, though neither side changes it in that loop", what, n.howOften())
		n.adviseOutOfLoop()
	case event.RoundTripInLoop:
		n.say("%s is copied %s %s, though the host does not use it in that loop", what, way, n.howOften())
		n.adviseOutOfLoop()
	case event.Unchanged:
		n.say("%s is copied %s %s, though neither side has changed it since they were last made equal", what, way, n.howOften())
		n.adviseNoCopy()
	case event.NeverRead:
		n.say("%s is copied from the device %s, and the host never reads it", what, n.howOften())
		n.adviseNoCopy()
	case event.WrittenOver:
		n.say("%s is copied to the device %s, where a kernel writes all of it before anything reads it", what, n.howOften())
		n.adviseNoCopy()
	case event.OnlyLastPassRead:
		n.say("%s is copied from the device %s, though the host reads only what the last pass brings", what, n.howOften())
		n.adviseOutOfLoop()
	case event.SentAgain:
		n.say("%s is copied to the device %s, just after a region that had the same values there", what, n.howOften())
		n.advise("put both in one region: '%s'", n.region(n.checker.itemText(e.Site)).words)
	}
	n.addCautions()
}

func (n needless) name() string {
	if n.e.Site.Directive == nil {
		return quoteOr(n.checker.spelling(n.e.Call.Host), usedName(n.fault))
	}
	return n.checker.item(n.e.Site, n.fault)
}

// sizeWords gives the bytes in parentheses, or nothing if they have no spelling.
func (n needless) size() string {
	size, formula := n.e.Size, n.e.Size.Formula
	if n.e.Site.Caller == nil {
		formula = cmp.Or(n.e.Site.SizeFormula(), n.checker.spelling(n.e.Call.Size), formula)
	}
	switch {
	case !size.IsUnbounded && size.Least == size.Most:
		return " (" + traffic.ByteCount(size.Most) + ")"
	case !size.IsUnbounded:
		return " (up to " + traffic.ByteCount(size.Most) + ")"
	case formula == "":
		return ""
	case size.ElementsVary:
		return " (up to " + formula + " bytes)"
	}
	return " (" + formula + " bytes)"
}

func (n needless) howOften() string {
	switch loop := n.e.Loop; {
	case n.e.MayBePresent:
		return "each time that this runs and finds it absent"
	case loop == nil:
		return "each time that this runs"
	case loop.Passes == "":
		return "in the passes of " + n.loop()
	case n.e.Why.NamesLoop():
		return fmt.Sprintf("in each of the %s passes of %s", quoteUnlessNumber(loop.Passes), n.loop())
	}
	return fmt.Sprintf("in up to %s passes of %s", quoteUnlessNumber(n.e.Loop.Passes), n.loop())
}

// quoteUnlessNumber quotes a count that is no number.
func quoteUnlessNumber(count string) string {
	if isNumber(count) {
		return count
	}
	return quote(count)
}

// loop names the loop by its test, which stays the same when lines move.
func (n needless) loop() string {
	const longest = 40
	loop, name := n.e.Loop, "a loop"
	if test := n.checker.spelling(loop.Test); test != "" && loop.TestsFirst && len(test) <= longest {
		name = "the loop on " + quote(test)
	}
	if loop.Function != n.Function {
		name += " in " + functionName(loop.Function)
	}
	return name
}

func (n needless) trace() {
	e, lane, verb := n.e, finding.DeviceToHost, "from"
	if e.ToDevice {
		lane, verb = finding.HostToDevice, "to"
	}
	if e.Loop != nil {
		n.step(e.Loop.Test, finding.Host, finding.Control, "the loop begins a pass")
		n.relate(e.Loop.Test, "the loop")
	}
	if e.Why == event.SentAgain {
		n.step(e.Earlier, finding.Device, finding.Allocate, "the device has the same values here, and drops them when this region ends")
	} else if e.Earlier != e.At {
		n.step(e.Earlier, finding.Device, finding.Copy, "this copy makes the two sides equal")
	}
	n.relate(e.Earlier, "the device has the same values here")
	n.fail(lane, finding.Copy, "%s is copied %s the device, to no effect", n.name(), verb)
}

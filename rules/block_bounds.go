package rules

import (
	"cmp"
	"fmt"

	"omplint/internal/event"
	"omplint/internal/finding"
)

// This file words the copies, fills and kernels that overrun a device block, or the host's array that it is copied
// to or from. They belong to section-out-of-bounds and access-outside-section.

// overrunBlocks returns the storage that a copy or a fill does not fit in. Its other faults are only consequences.
func (c *checker) overrunBlocks() map[event.Storage]bool {
	blocks := map[event.Storage]bool{}
	for _, e := range c.log.Overruns {
		if e.Excess != nil && !e.Doubtful {
			blocks[e.Storage] = true
		}
	}
	return blocks
}

func reportCallOverruns(c *checker) {
	level := func(e event.Overrun) finding.Level {
		if e.Excess == nil {
			return silent
		}
		return byCertainty(e.Fault)
	}
	// One size is wrong for both ends of a copy, and one allocation for all its copies.
	blame := func(e event.Overrun) []cause {
		return []cause{placeCause(e.Storage.Born, e.Fault), {place: lineOf(e.At), name: e.Excess.Bytes}}
	}
	for _, f := range byCause(c.log.Overruns, level, blame) {
		e, x := f.event, f.event.Excess
		d, call, verb := c.draft(e.Fault, f.level), quote(x.Call), readsOrWrites(x.Writes)
		switch {
		case e.BeforeStart:
			d.say("%s %s before the start of %s", call, verb, usedName(e.Fault))
			d.advise("start inside it")
		case restsOn(e.Fault, event.AllocatedShorter):
			d.say("%s %s past the end of %s: each allocation of it is shorter", call, verb, className(e.Fault))
		case x.Bytes != "" && x.Room != "":
			d.say("%s %s past the end of %s: it goes up to byte %s, and there are %s", call, verb, usedName(e.Fault), x.Bytes, x.Room)
		default:
			d.say("%s %s past the end of %s", call, verb, usedName(e.Fault))
		}
		switch {
		case e.BeforeStart:
		case countsElements(*x):
			d.advise("the allocation may count elements where it should count bytes, or this call multiplies by their size twice")
		default:
			d.advise("pass a smaller size, or allocate more")
		}
		d.fail(laneOf(e.Storage), finding.Copy, "%s %s outside %s", call, verb, declaredName(e.Fault))
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "%s does not fit in %s here either", quote(other.Excess.Call), usedName(other.Fault))
			d.relate(other.Storage.Born, "%s is allocated here", declaredName(other.Fault))
		}
		d.report()
	}
}

func laneOf(storage event.Storage) finding.Lane {
	if storage.Tracked {
		return finding.Device
	}
	return finding.Host
}

func reportKernelOverruns(c *checker) {
	overrun := c.overrunBlocks()
	level := func(e event.StrayAccess) finding.Level {
		if e.Why < event.OutsideBlock || overrun[e.Storage] {
			return silent
		}
		return byCertainty(e.Fault)
	}
	blame := func(e event.StrayAccess) []cause { return []cause{placeCause(e.Storage.Born, e.Fault)} }
	for _, f := range byCause(c.log.StrayAccesses, level, blame) {
		e := f.event
		d, kernel, verb := c.draft(e.Fault, f.level), kernelName(e.Launch), readsOrWrites(e.Write)
		d.Item = d.Subject
		d.shares(functionCause(e.Function, e.At))
		d.advise("guard the access, as with 'if (i < n)', {launch fewer threads}, or allocate more")
		switch accessed, whole := elementsOrBytes(e.Accessed, e.Element), elementsOrBytes(e.Section, e.Element); {
		case e.Why == event.RoundedGrid:
			d.say("%s %s past the end of %s unless its length is a multiple of %s: the grid is rounded up, and no test stops the extra threads",
				kernel, verb, declaredName(e.Fault), cmp.Or(e.Multiple, "the block size"))
			d.advise("guard the access, as with 'if (i < n)'")
		case accessed != "" && whole != "":
			d.say("%s %s %s of %s, which has only %s", kernel, verb, accessed, declaredName(e.Fault), whole)
		default:
			d.say("%s %s outside the block %s", kernel, verb, declaredName(e.Fault))
		}
		if e.Launch != nil {
			d.step(e.Launch.Span, finding.Host, finding.Queue, "%s is launched", kernel)
			d.relate(e.Launch.Span, "the launch")
		}
		d.fail(finding.Device, accessAction(e.Write), "%s %s %s outside the block", kernel, verb, usedName(e.Fault))
		d.relateKernel(e.Kernel)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "%s also %s outside it here", kernelName(other.Launch), readsOrWrites(other.Write))
		}
		d.report()
	}
}

// elementsOrBytes words a range of elements of some size, which are bytes if that is 1.
func elementsOrBytes(r event.Range, size int64) string {
	if r.First == "" || r.End == "" || size != 1 {
		return elements(r)
	}
	return fmt.Sprintf("bytes %s to %s", r.First, minusOne(r.End))
}

package rules

import (
	"cmp"

	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkDeviceUseAfterFree(c *checker) {
	level := func(e event.FreedUse) finding.Level {
		if e.Basis != nil {
			return finding.Warning
		}
		return finding.Error
	}
	blame := func(e event.FreedUse) []cause { return []cause{placeCause(e.Freed.Span, e.Fault)} }
	for _, f := range byCause(c.log.FreedUses, level, blame) {
		e := f.event
		d, block := c.draftAtLaunch(e.Fault, f.level), declaredName(e.Fault)
		user := "the host"
		if e.Consumer != "" {
			user = quote(e.Consumer)
		} else if e.Launch != nil || e.InKernel {
			user = kernelName(e.Launch)
		}
		d.step(e.Freed.Span, finding.Device, finding.Release, "%s is freed", block)
		if e.Again {
			d.say("%s is freed twice", quoteOr(cmp.Or(e.Name, e.Storage.Name), "a device block"))
			d.advise("drop one of the two, or set the pointer to null after the first; an object that owns a block must not be copied")
			d.fail(finding.Device, finding.Release, "it is freed again")
		} else {
			d.say("%s %s %s after it has been freed", user, readsOrWrites(e.Write), block)
			d.advise("free it after its last use")
			d.fail(finding.Device, accessAction(e.Write), "%s %s the freed block", user, readsOrWrites(e.Write))
		}
		d.relate(e.Freed.Span, "it is freed here")
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it is also used here")
		}
		d.report()
	}
}

package rules

import (
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkStaleDeviceRead(c *checker) {
	reportForgottenUploads(c)
	for _, f := range c.badReads(event.DeviceStale) {
		e := f.event
		d := c.draftBadRead(f, finding.Device, deviceReader(e)+" reads the device's old copy of %s")
		if d.sayMissingCopy(e) {
			d.report()
			continue
		}
		switch {
		case e.Cause == event.Undeclared:
			d.say("a function that the kernel calls reads %s, which is not {'declare target'}, so it misses what the host wrote", declaredName(e.Fault))
		case e.Cause == event.Overwritten:
			d.say("copying %s to the device overwrites what an earlier kernel wrote, so %s reads old values",
				c.item(e.Site, e.Fault), strings.Replace(deviceReader(e), "the", "the next", 1))
		case e.Cause == event.AlreadyPresent && copiesIn(e.Site):
			d.say("%s is already present, so %s copies nothing and %s misses what the host wrote", c.item(e.Site, e.Fault), d.copier(e.Site), deviceReader(e))
		case e.Cause == event.PartialCopy:
			d.say("only a part of what the host wrote to %s is copied to the device, so %s reads old values", declaredName(e.Fault), deviceReader(e))
		default:
			d.say("%s reads an old value of %s: the host changed it after the last copy to the device", deviceReader(e), usedName(e.Fault))
		}
		d.adviseCopyIn(e)
		d.mentionScratchSpace(e)
		d.report()
	}
}

package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkStaleDeviceRead(c *checker) {
	for _, f := range c.badReads(event.DeviceStale) {
		e := f.event
		d := c.draftBadRead(f, finding.Device, "the kernel reads the device's old copy of %s")
		switch {
		case e.Cause == event.Overwritten:
			d.say("copying %s to the device overwrites what an earlier kernel wrote, so the next kernel reads old values", c.item(e.Site, e.Fault))
		case e.Cause == event.AlreadyPresent && copiesIn(e.Site):
			d.say("%s is already present, so its map copies nothing and the kernel misses what the host wrote", c.item(e.Site, e.Fault))
		case e.Cause == event.PartialCopy:
			d.say("only a part of what the host wrote to %s is copied to the device, so the kernel reads old values", variable(e.Fault))
		default:
			d.say("the kernel reads an old value of %s: the host changed it after the last copy to the device", named(e.Fault))
		}
		d.adviseCopyIn(e)
		d.allowScratch(e)
		d.report()
	}
}

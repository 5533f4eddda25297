package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkUninitDeviceRead(c *checker) {
	reportUnwrittenBlocks(c)
	for _, f := range c.badReads(event.DeviceUninitialized) {
		e := f.event
		d := c.draftBadRead(f, finding.Device, deviceReader(e)+" reads %s, which nothing has written on the device")
		item := c.item(e.Site, e.Fault)
		switch written := mapType(e.Site); {
		case e.Cause == event.AlreadyPresent && copiesIn(e.Site):
			d.say("%s is already present, so %s copies nothing and %s reads uninitialised device memory", item, d.copier(e.Site), deviceReader(e))
		case restsOn(e.Fault, event.NothingElse):
			d.say("%s is {mapped with no copy}, and nothing in the program sends %s or writes it on the device, so the kernel reads uninitialised memory", item, className(e.Fault))
		case isByDefaultmap(e):
			d.say("%s is mapped by 'defaultmap' with no copy to the device, so the kernel reads uninitialised memory", item)
		case e.Cause == event.PartialCopy:
			d.say("only a part of %s is copied to the device, and %s reads the uninitialised rest", declaredName(e.Fault), deviceReader(e))
		case e.Cause != event.AlreadyPresent && (written == ir.MapAlloc || written == ir.MapFrom):
			d.say("%s %s, which copies nothing to the device, so %s reads uninitialised memory", item, d.howMapped(e.Site), deviceReader(e))
		default:
			d.say("%s reads %s, whose device copy is uninitialised", deviceReader(e), usedName(e.Fault))
		}
		d.adviseCopyIn(e)
		d.report()
	}
}

package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

func checkLostHostWrite(c *checker) {
	// One change of map type mends both a kernel's read of a "from" item and the copy back.
	unread := causesOf(c.log.BadReads, func(e event.BadRead) cause {
		if e.Kind != event.DeviceUninitialized {
			return cause{}
		}
		return siteCause(e.Site)
	})
	level := func(e event.LostWrite) finding.Level {
		if unread[siteCause(e.Site)] || keepsCopiesApart(e.Circumstances) || keepsCopiesAlike(e.Circumstances) {
			return silent
		}
		return byCertainty(e.Fault)
	}
	for _, f := range byCause(c.log.LostWrites, level, func(e event.LostWrite) []cause { return siteOrAt(e.Site, e.Fault) }) {
		e := f.event
		if !e.Write.IsValid() {
			e.Write = lastHostWrite(e.Trace)
		}
		d := c.draftAtSite(e.Site, e.Fault, f.level)
		item := c.item(e.Site, e.Fault)
		if e.ByOtherThread {
			reportLostToOtherThread(d, e)
			continue
		}
		data := "the device's older values"
		if e.Uninitialized {
			data = "uninitialised device memory"
		}
		if e.Write.IsValid() {
			d.say("copying %s back overwrites what the host wrote with %s", item, data)
		} else {
			d.say("copying %s back gives the host %s, which it then reads", item, data)
		}
		if e.Uninitialized && isStructured(e.Site) && mapType(e.Site) == ir.MapFrom && !writesWhileMapped(e.Trace) {
			d.advise("copy back only what the device writes, or %s", d.remap(e.Site, ir.MapToFrom))
			d.offerMapType(safety(e.Write.IsValid()), e.Site, ir.MapToFrom)
		} else if e.Kernel != nil && isOn(e.Site, ir.TargetUpdate) {
			d.advise("if the kernel is to see the host's write, {the update must be 'to', not 'from'}")
		} else {
			d.advise("copy back only what the device writes, or put %s after the host's write", d.update(ir.To, e.Site))
		}
		if e.Kernel != nil {
			d.fail(finding.Device, finding.Read, "the kernel reads %s and gets %s", usedName(e.Fault), data)
		} else {
			d.fail(finding.Host, finding.Read, "the host reads %s and gets %s", usedName(e.Fault), data)
		}
		d.relate(e.Write, "the write that is lost")
		for _, other := range f.others {
			d.relate(other.At, "%s is also read here", usedName(other.Fault))
		}
		d.report()
	}
}

func reportLostToOtherThread(d *draft, e event.LostWrite) {
	d.say("{each thread of the team maps %s and copies it back}, so one thread's copy may overwrite what another writes on the host", d.checker.item(e.Site, e.Fault))
	d.advise("let each thread {map only its own part}, or put a barrier between the regions and the write")
	d.fail(finding.Host, finding.Write, "a thread writes %s while another may still copy it back", usedName(e.Fault))
	d.report()
}

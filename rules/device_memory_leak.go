package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkDeviceMemoryLeak(c *checker) {
	level := func(event.DeviceLeak) finding.Level { return finding.Warning }
	blame := func(e event.DeviceLeak) []cause { return []cause{{place: e.Storage.Born}, placeCause(e.At, e.Fault)} }
	for _, f := range byCause(c.log.DeviceLeaks, level, blame) {
		e := f.event
		d := c.draftAt(e.Storage.Born, e.Function, e.Fault, f.level)
		if e.Storage.Name != "" {
			d.say("the device memory in %s leaks: the last pointer to it is lost before it is freed", quote(e.Storage.Name))
		} else {
			d.say("this device memory leaks: the last pointer to it is lost before it is freed")
		}
		d.advise("call 'omp_target_free' on every path, with the device that it was allocated on")
		d.fail(finding.Host, finding.Release, "the last pointer to the block is lost")
		for _, other := range f.others {
			d.relate(other.At, "it is also lost here")
		}
		d.report()
	}
}

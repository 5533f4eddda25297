package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkWrongAddressSpace(c *checker) {
	level := func(e event.WrongSpace) finding.Level { return byCertainty(e.Fault) }
	blame := func(e event.WrongSpace) []cause {
		causes := []cause{{place: e.At, name: e.Name}}
		if e.HostAccess {
			causes = append(causes, cause{place: e.Storage.Born, name: e.Function})
		}
		return causes
	}
	for _, f := range byCause(c.log.WrongSpaces, level, blame) {
		e := f.event
		d := c.draft(e.Fault, f.level)
		name := quoteOr(e.Name, quoteOr(e.Storage.Name, "a pointer"))
		if e.HostAccess {
			d.say("the host follows %s, which points to device memory that the host cannot reach", name)
			d.advise("copy the data to the host first, with 'omp_target_memcpy' or the like, or use the pointer in a kernel")
			d.fail(finding.Host, finding.Read, "the host uses the device address in %s", name)
		} else {
			consumer := quoteOr(e.Consumer, "this")
			d.say("%s holds a host address, but %s needs a device address", name, consumer)
			d.advise("get the device address of mapped storage with 'use_device_ptr', or allocate it on the device")
			d.fail(finding.Device, finding.Read, "%s takes the host address in %s for a device address", consumer, name)
		}
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it is also used here")
		}
		d.report()
	}
}

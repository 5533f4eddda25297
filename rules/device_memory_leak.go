package rules

import (
	"cmp"
	"strings"

	"omplint/internal/event"
	"omplint/internal/finding"
)

func checkDeviceMemoryLeak(c *checker) {
	level := func(e event.DeviceLeak) finding.Level {
		if leavesAllToExit(e) {
			return finding.Note
		}
		return finding.Warning
	}
	blame := func(e event.DeviceLeak) []cause {
		return []cause{{place: cmp.Or(e.Storage.Asked.Span, e.Storage.Born), name: e.Storage.Name}, placeCause(e.At, e.Fault)}
	}
	for _, f := range byCause(c.log.DeviceLeaks, level, blame) {
		e := f.event
		d := c.draftAt(e.Storage.Born, e.Function, e.Fault, f.level)
		if asked := e.Storage.Asked; asked.Span.IsValid() {
			d = c.draftAt(asked.Span, asked.Function, e.Fault, f.level)
			d.Inner = &finding.Place{Span: e.Storage.Born, Function: e.Function, Subject: d.Subject}
			d.relate(e.Storage.Born, "it is allocated here")
		}
		switch {
		case e.Basis != nil:
			reportNeverFreed(d, e)
			continue
		case e.Storage.Name != "":
			d.say("the device memory in %s leaks: the last pointer to it is lost before it is freed", quote(e.Storage.Name))
		default:
			d.say("this device memory leaks: the last pointer to it is lost before it is freed")
		}
		adviseFree(d, e)
		if leavesAllToExit(e) {
			d.mayBeHarmless("the program ends here, so this does no harm today")
		}
		d.fail(finding.Host, finding.Release, "the last pointer to the block is lost")
		for _, other := range f.others {
			d.relate(other.At, "it is also lost here")
		}
		d.report()
	}
}

func reportNeverFreed(d *draft, e event.DeviceLeak) {
	d.say("the device memory in %s leaks: nothing in the program frees it, though another block of the same object is freed", className(e.Fault))
	d.advise("free it where the other is freed")
	d.fail(finding.Host, finding.Release, "%s is not freed", className(e.Fault))
	d.report()
}

func adviseFree(d *draft, e event.DeviceLeak) {
	api := e.Storage.API
	switch {
	case api != nil && api.FreeHint != "":
	case isOpenMPBlock(e.Storage):
		d.advise("{call 'omp_target_free' on every path, with the device that it was allocated on}")
		return
	default:
		d.advise("free it on every path")
		return
	}
	c, statement := d.checker, strings.ReplaceAll(api.FreeHint, "{}", cmp.Or(e.Storage.Name, "..."))
	d.advise("call %s on every path, before the pointer is lost", quote(strings.TrimSuffix(statement, ";")))
	// The blocks that are lost at one place are shown as one finding.
	d.shares(cause{place: e.At})
	if edit, ok := c.text(e.At).Before(e.At, statement, e.Storage.Born); ok && e.Storage.Name != "" && c.canRepeat(e.Function, e.Storage.Name, e.Storage.Born, edit.Span) {
		d.offer(unsafe, edit, "Free %s first", quote(e.Storage.Name))
	}
}

// isOpenMPBlock reports whether a block comes from omp_target_alloc or its like.
func isOpenMPBlock(block event.Storage) bool { return block.API == nil || block.API.Title == "OpenMP" }

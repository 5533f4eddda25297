package rules

import (
	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/toolchain"
)

func checkUnmappedPointer(c *checker) {
	level := func(e event.UnmappedAccess) finding.Level {
		switch {
		case e.Reason != event.ImplicitMember:
			return byCertainty(e.Fault)
		case c.toolchainAt(e.At).Exposure(toolchain.MemberNotTranslated) == toolchain.Affected:
			return finding.Warning
		}
		return finding.Note
	}
	blame := func(e event.UnmappedAccess) []cause {
		causes := []cause{{place: e.At, name: e.Name}}
		if e.Kernel != nil {
			causes = append(causes, placeCause(e.Kernel.Span, e.Fault))
		}
		return causes
	}
	for _, f := range byCause(c.log.Unmapped, level, blame) {
		e := f.event
		d := c.draft(e.Fault, f.level)
		name := quoteOr(e.Name, quoteOr(e.Storage.Name, "a pointer"))
		switch {
		case e.Reason == event.ImplicitMember:
			d.say("%s is a pointer member with no map clause, which Clang leaves holding a host address although its target is present", name)
			d.advise("copy the member to a local pointer before the kernel, and use that")
		case e.Reason == event.NotAttached:
			d.say("the kernel follows %s, whose device copy still holds a host address: its target is present but not attached", name)
			d.advise("map the struct or table first, then the section through this very pointer")
		case e.Storage.Class == event.Contained:
			d.say("the kernel reaches the elements of %s, which are in a heap block of their own that is not mapped", name)
			d.advise("take a pointer with 'data()' or 'get()' on the host, map a section of it, and use that pointer in the kernel")
		case e.Reason == event.PointerOnly:
			d.say("only the pointer %s is mapped, not what it points to, so the kernel follows a host address", name)
			d.advise("map a section, [first:length], of what it points to")
		default:
			d.say("the kernel follows %s to host storage that is not mapped", name)
			d.advise("map a section, [first:length], of what it points to, on the kernel or in a data region around it")
		}
		d.fail(finding.Device, finding.Read, "the kernel uses the host address in %s", name)
		d.relateKernel(e.Kernel)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it is also used here")
		}
		d.report()
	}
}

package rules

import (
	"cmp"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
	"omplint/internal/toolchain"
)

func checkUnmappedPointer(c *checker) {
	// A section that lies wholly outside its object maps none of it.
	missed := causesOf(c.log.Overruns, func(e event.Overrun) cause { return kernelCause(e.Site.Directive, e.Fault) })
	level := func(e event.UnmappedAccess) finding.Level {
		if missed[kernelCause(e.Kernel, e.Fault)] {
			return silent
		}
		return c.unmappedLevel(e)
	}
	blame := func(e event.UnmappedAccess) []cause {
		causes := []cause{{place: e.At, name: e.Name}, kernelCause(e.Kernel, e.Fault)}
		if restsOn(e.Fault, event.NothingElse, event.LeftOut) {
			// One map mends all the kernels that use the class.
			causes = append(causes, cause{place: ir.Span{Line: 1}, name: cmp.Or(e.Basis.Class, e.Storage.Born.String())})
		}
		return causes
	}
	for _, f := range byCause(c.log.Unmapped, level, blame) {
		e := f.event
		d := c.draft(e.Fault, f.level)
		if restsOn(e.Fault, event.NothingElse, event.LeftOut) {
			d.shares(cause{place: e.Kernel.Span}) // the arrays of one kernel are mapped together
		}
		name := quoteOr(e.Name, quoteOr(e.Storage.Name, "a pointer"))
		wordUnmappedAccess(d, e, name)
		d.fail(finding.Device, finding.Read, "the kernel uses the host address in %s", name)
		d.relate(itemNamed(e.Kernel, e.Name), "this {maps} only %s itself", name)
		d.relateKernel(e.Kernel)
		d.relateBirth()
		for _, other := range f.others {
			d.relate(other.At, "it is also used here")
		}
		d.report()
	}
}

func wordUnmappedAccess(d *draft, e event.UnmappedAccess, name string) {
	section := quote(e.Name + "[first:length]")
	switch {
	case e.Reason == event.ExtentInferred:
		d.say("%s is a pointer with no data clause, and what it points to is not present on the device: "+
			"NVIDIA's compiler copies it if it can infer the extent, but with GCC the kernel follows a host address", name)
		d.advise("name a section, %s, in a data clause of the compute construct or in a data region around it", section)
	case e.Reason == event.ImplicitMember && d.speaksOpenACC():
		d.say("%s is a pointer member with no data clause, and is not attached: NVIDIA's compiler may find what it points to on the device, but with GCC the kernel follows a host address", name)
		d.advise("name a section, %s, in a 'present' clause of the compute construct, or copy the struct to the device before the section", section)
	case e.Reason == event.OverwrittenByUpdate:
		d.say("the kernel follows %s, which was attached, but an update of its struct has put the host's address back on the device", name)
		d.advise("update only the members that are not pointers")
		d.relate(e.Update, "this copies the pointer too")
	case restsOn(e.Fault, event.LeftOut):
		d.say("the kernel follows %s, but nothing in the program {maps %s}, though a directive {maps} the other arrays of its struct", name, className(e.Fault))
		d.advise("add a section, %s, to that directive", section)
	case restsOn(e.Fault, event.NothingElse):
		d.say("the kernel follows %s to host storage, and nothing in the program {maps %s}", name, quoteOr(e.Basis.Class, "it"))
		d.advise("{map it} with {'target enter data'} where it is allocated, or {map a section}, %s, {on the kernel}", section)
	case e.Reason == event.GivenUp:
		d.say("the kernel follows %s to a block that its container has freed since, and that is not {mapped} any more", name)
		d.advise("take the pointer after the container has its final size")
	case e.Reason == event.ImplicitMember:
		d.say("%s is a pointer member with no map clause, which Clang leaves holding a host address although its target is present", name)
		d.advise("copy the member to a local pointer before the kernel, and use that")
	case e.Reason == event.TestedForNull:
		d.say("the kernel tests %s and then follows it to storage that is not mapped: since OpenMP 5.1 such a pointer keeps its host address, and is not null", name)
		d.advise("map a section, %s, or pass a null pointer where there is none", section)
	case e.Reason == event.AttachedTooEarly:
		d.say("the kernel follows %s, whose device copy Clang does not attach: the clause reaches its target by another name", name)
		d.advise("map the struct in a clause, and the section through this very pointer")
	case e.Reason == event.NotAttached:
		d.say("the kernel follows %s, whose device copy still holds a host address: {its target} is present but not attached", name)
		d.advise("map the struct or table first, then the section through this very pointer")
		if d.speaksOpenACC() {
			d.advise("copy the struct, or 'this', to the device before the section, or add 'enter data attach(%s)' once both are there", cmp.Or(e.Name, "..."))
		}
	case e.Storage.Class == event.Contained:
		d.say("the kernel reaches the elements of %s, which are in a heap block of their own that is {not mapped}", name)
		d.advise("take a pointer with 'data()' or 'get()' on the host, {map a section of it}, and use that pointer in the kernel")
	case e.Reason == event.PointerOnly:
		d.say("only the pointer %s is {mapped}, not what it points to, so the kernel follows a host address", name)
		d.advise("{map a section} in its place: %s", section)
	default:
		d.say("the kernel follows %s to host storage that is {not mapped}", name)
		d.advise("{map a section}, %s, {on the kernel} or in a data region around it", section)
	}
}

// unmappedLevel is lower where only some compilers go wrong.
func (c *checker) unmappedLevel(e event.UnmappedAccess) finding.Level {
	switch {
	case e.Reason == event.ExtentInferred, e.Reason == event.ImplicitMember && c.comesFromOpenACC(e.Fault):
		return c.inferredExtentLevel(e)
	case (e.Reason == event.AttachedTooEarly || e.Reason == event.TestedForNull) && c.comesFromOpenACC(e.Fault):
		return silent // only Clang's OpenMP goes wrong on these
	case e.Reason == event.AttachedTooEarly:
		return finding.Warning
	case e.Reason != event.ImplicitMember && e.Reason != event.TestedForNull:
		return byCertainty(e.Fault)
	case c.toolchainAt(e.At).Exposure(toolchain.MemberNotTranslated) == toolchain.Affected:
		return finding.Warning
	}
	return finding.Note
}

// inferredExtentLevel goes by how likely it is that GCC builds the kernel.
func (c *checker) inferredExtentLevel(e event.UnmappedAccess) finding.Level {
	switch family := c.toolchainAt(e.At).Family; {
	case family == toolchain.GCC:
		return byCertainty(e.Fault)
	case family == toolchain.NVHPC, c.isBuiltFor(ir.OpenACCOfNVHPC, e.At):
		return silent
	case c.isBuiltFor(ir.OpenACCOfGCC, e.At):
		return finding.Warning
	}
	return finding.Note
}

func kernelCause(kernel *ir.Directive, f event.Fault) cause {
	if kernel == nil {
		return cause{}
	}
	return placeCause(kernel.Span, f)
}

// itemNamed returns the place where a directive, which may be nil, maps a bare name.
func itemNamed(d *ir.Directive, name string) ir.Span {
	if d == nil {
		return ir.Span{}
	}
	for _, clause := range d.Clauses {
		for _, item := range clause.Items {
			if clause.Kind == ir.Map && item.Text == name {
				return item.Span
			}
		}
	}
	return ir.Span{}
}

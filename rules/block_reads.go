package rules

import (
	"cmp"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
)

// This file words the bad reads of device blocks, such as cudaMalloc gives, and of the host's arrays that they are
// copied to or from. They belong to uninit-device-read, stale-device-read and stale-host-read.

// blockReads gathers the reads of one kind by the copy that they miss.
func (c *checker) blockReads(kind event.BadReadKind) []*fault[event.BadRead] {
	overrun := c.overrunBlocks()
	racing := c.racingAccesses()
	level := func(e event.BadRead) finding.Level {
		switch {
		case e.ByCalls == nil || e.Kind != kind || overrun[e.Storage] || overrun[e.ByCalls.Twin] || racing[placeCause(e.At, e.Fault)] ||
			isScratchBlock(e) || hasOptionalSource(e):
			return silent
		case e.Circumstances.Has(event.CopyNeverRead) || keepsInput(e) || onlyExercisesCopies(e) || followsSkippedWork(e) || readsOptionalInput(e):
			return finding.Note
		}
		return byCertainty(e.Fault)
	}
	return byCause(c.log.BadReads, level, func(e event.BadRead) []cause {
		if kind == event.DeviceUninitialized {
			return []cause{placeCause(cmp.Or(e.Storage.Born, e.At), e.Fault)}
		}
		return []cause{placeCause(cmp.Or(e.ByCalls.Writer.Span, e.Write), e.Fault), placeCause(e.At, e.Fault)}
	})
}

// blockReader names what reads a block.
func blockReader(e event.BadRead) string {
	if e.ByCalls.Reader.Name != "" {
		return quote(e.ByCalls.Reader.Name)
	}
	return kernelName(e.Launch)
}

// kernelName names the kernel of a launch, which may be nil.
func kernelName(launch *event.Call) string {
	if launch == nil || launch.Name == "" {
		return "the kernel"
	}
	return "the kernel " + quote(launch.Name)
}

// draftAtLaunch starts a finding at the launch if the fault is in a launched kernel, and otherwise at the fault.
func (c *checker) draftAtLaunch(f event.Fault, level finding.Level) *draft {
	if f.Launch == nil {
		return c.draft(f, level)
	}
	d := c.draftAt(f.Launch.Span, f.Launch.Function, f, level)
	d.Item = d.Subject
	d.shares(cause{place: f.Launch.Span})
	return d
}

func (d *draft) relateOtherReads(f *fault[event.BadRead]) {
	for _, other := range f.others {
		d.relate(other.At, "%s is also read here", usedName(other.Fault))
	}
}

func reportUnwrittenBlocks(c *checker) {
	for _, f := range c.blockReads(event.DeviceUninitialized) {
		e := f.event
		d, block, reader := c.draftAtLaunch(e.Fault, f.level), declaredName(e.Fault), blockReader(e)
		d.fail(finding.Device, finding.Read, "%s reads %s, which nothing has written", reader, usedName(e.Fault))
		switch {
		case e.ByCalls.Reader.Name != "":
			d.say("%s reads %s, which nothing has written on the device", reader, usedName(e.Fault))
			d.advise("write it first, by a kernel, a fill or a copy")
		case e.Cause == event.PartialCopy:
			d.say("only a part of %s has been written, and %s reads the uninitialised rest", block, reader)
			d.advise("copy or fill all that the kernel reads; a size counts bytes")
			d.relate(e.ByCalls.Copy.Span, "the last copy")
		default:
			d.say("%s reads %s, which was allocated on the device and never written", reader, block)
			d.advise("copy the data to it {before the launch}, with %s, or fill it", copyWords(e.Storage.API, true, e.Storage.Name, ""))
			if e.Basis != nil || e.Storage.Asked.Span.IsValid() {
				// The storage's name may be an owner's or a class's, which a call could not take.
				d.advise("copy the data to it {before the launch}, or fill it")
			}
		}
		if e.Circumstances.Has(event.CopyNeverRead) {
			d.mayBeHarmless("nothing reads the copy, so this may do no harm")
		} else if onlyExercisesCopies(e) {
			d.mayBeHarmless("if only the copies are being timed or tested, nothing is wrong")
		}
		d.relateBirth()
		d.relateOtherReads(f)
		d.report()
	}
}

func reportForgottenUploads(c *checker) {
	for _, f := range c.blockReads(event.DeviceStale) {
		e, host := f.event, f.event.ByCalls.Twin
		d := c.draftAtLaunch(e.Fault, f.level)
		d.fail(finding.Device, finding.Read, "%s reads the old values in %s", blockReader(e), usedName(e.Fault))
		d.say("%s reads old values in %s: the host changed %s after the last copy, and nothing uses that change",
			blockReader(e), declaredName(e.Fault), quoteOr(host.Name, "the source"))
		d.advise("copy it again after the host's write, with %s", copyWords(cmp.Or(e.ByCalls.Copy.Layer, e.Storage.API), true, e.Storage.Name, host.Name))
		d.relate(e.Write, "the write that the read misses")
		d.relate(e.ByCalls.Copy.Span, "the last copy")
		d.relateOtherReads(f)
		if e.Launch != nil {
			if statement := c.repeatCopy(e.Storage.API, true, e.ByCalls.Copy); statement != "" {
				edit, ok := c.text(e.Launch.Span).Before(e.Launch.Span, statement, e.ByCalls.Copy.Span)
				if ok && e.Launch.Function == e.ByCalls.Copy.Function {
					d.offerCopy(e.ByCalls.Copy, statement, edit)
				}
			}
		}
		d.report()
	}
}

func reportForgottenDownloads(c *checker) {
	for _, f := range c.blockReads(event.HostStale) {
		e, by := f.event, f.event.ByCalls
		d, block := c.draft(e.Fault, f.level), quoteOr(by.Twin.Name, "a device block")
		writer := quoteOr(by.Writer.Name, "a kernel")
		if !slices.ContainsFunc(d.Steps, func(s finding.Step) bool { return s.Span == e.Write }) {
			d.step(e.Write, finding.Device, finding.Write, "the device writes %s", block)
		}
		d.fail(finding.Host, finding.Read, "the host reads %s, which does not hold that result", usedName(e.Fault))
		d.advise("copy it back before this read, with %s", copyWords(cmp.Or(by.Copy.Layer, by.Twin.API), false, e.Storage.Name, by.Twin.Name))
		switch {
		case e.Cause == event.PartialCopy:
			d.say("only a part of what %s wrote to %s is copied back, and the host reads the old rest of %s", writer, block, declaredName(e.Fault))
			d.advise("copy all that the host reads; a size counts bytes")
		case by.Copy.Span.IsValid():
			d.say("the host reads old values in %s: what %s wrote to %s is never copied back", declaredName(e.Fault), writer, block)
			if statement := c.repeatCopy(by.Twin.API, false, by.Copy); statement != "" && by.Writer.Function == e.Function {
				// Straight after the launch the block is sure to be alive.
				if edit, ok := c.text(e.At).After(by.Writer.Span, statement); ok && e.Function == by.Copy.Function {
					d.offerCopy(by.Copy, statement, edit)
				}
			}
		default:
			d.say("the host reads %s, which holds no result yet: what %s wrote to %s, of the same size, is not copied to it", declaredName(e.Fault), writer, block)
		}
		if keepsInput(e) {
			d.mayBeHarmless("if the host wants its own input, as for a reference run, nothing is wrong")
		}
		d.relate(by.Writer.Span, "the result is made here")
		d.relate(e.Write, "the write that the read misses")
		d.relate(by.Copy.Span, "the last copy")
		d.relateOtherReads(f)
		d.report()
	}
}

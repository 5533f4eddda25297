package rules

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"omplint/internal/event"
	"omplint/internal/finding"
	"omplint/internal/ir"
)

// This file words the faults that rest on how the whole program treats some storage, and not on one path alone.

// restsOn reports whether a fault rests on one of some grounds.
func restsOn(f event.Fault, grounds ...event.Ground) bool {
	return f.Basis != nil && slices.Contains(grounds, f.Basis.Ground)
}

// restsOnOtherFunctions reports whether a fault shows only in the copies that the rest of the program makes.
func restsOnOtherFunctions(f event.Fault) bool {
	return restsOn(f, event.NothingElse, event.OthersFetch, event.OthersSend)
}

// className names the storage as all functions know it.
func className(f event.Fault) string { return quoteOr(cmp.Or(f.Basis.Class, f.Name), "the storage") }

// relateEvidence relates the other places that a fault rests on.
func (d *draft) relateEvidence() {
	if basis := d.fault.Basis; basis != nil {
		for _, e := range basis.Evidence {
			d.relate(e.Span, evidenceTexts[e.Kind], d.checker.stepName(e, d.fault))
		}
	}
}

// stateBasis says what a fault takes for granted.
func (d *draft) stateBasis() {
	basis := d.fault.Basis
	if basis == nil {
		return
	}
	switch basis.Ground {
	case event.EitherWay:
		d.Message += d.sprintf("; it is wrong whether or not the caller {has mapped it}, unless it is managed or pinned memory")
	case event.AlwaysMapped:
		d.Message += d.sprintf(" (%s is {mapped} from its allocation on)", quoteOr(basis.Class, "such storage"))
	case event.OnlyOnDevice:
		d.Message += " (" + quoteOr(basis.Class, "such storage") + " is only ever allocated on a device)"
	case event.OnlyPageable:
		d.Message += " (" + quoteOr(basis.Class, "such storage") + " only ever comes from the host's heap)"
	default:
	}
	if basis.Ground != event.EitherWay && !d.fault.Certain {
		d.Premise = &finding.Premise{Names: basis.Names}
	}
}

var evidenceTexts = map[event.StepKind]string{
	event.MappedElsewhere: "%s is {mapped here}",
	event.DeviceAllocated: "%s is allocated on the device here",
	event.Allocated:       "%s is allocated here",
	event.FreedElsewhere:  "%s is freed here",
	event.HostWrote:       "the host writes %s here",
	event.DeviceWrote:     "a kernel writes %s here, and nothing fetches it afterwards",
	event.DeviceUsed:      "a kernel uses %s here, and nothing sends it first",
	event.CopiedToHost:    "another function fetches %s here before it reads it",
	event.CopiedToDevice:  "another function sends %s here after it writes it",
}

// sayMissingCopy words a bad read that rests on what the other functions do. It reports whether it is one.
func (d *draft) sayMissingCopy(e event.BadRead) bool {
	if !restsOnOtherFunctions(e.Fault) || e.Kind == event.DeviceUninitialized {
		return false
	}
	name := className(e.Fault)
	switch {
	case e.Cause == event.PartialCopy:
		d.say("%s is one element, but the kernel writes many of %s, and the host then reads its old copy of them", d.checker.item(e.Site, e.Fault), name)
		d.advise("a section needs a colon: [first:length]")
	case e.Basis.Ground == event.OthersFetch:
		d.say("the host reads %s without the fetch that other functions make, so it misses what kernels have written", name)
		d.advise("put {a 'target update from'} before the read")
	case e.Basis.Ground == event.OthersSend:
		d.say("the host writes %s and returns without the copy to the device that other functions make, so later kernels miss the write", name)
		d.advise("put {a 'target update to'} after the write")
	case e.Kind == event.HostStale:
		d.say("the host reads an old value of %s: kernels write it, and nothing in the program copies it back in between", name)
		d.advise("put {a 'target update from'} before the read")
	default:
		d.say("the kernel reads an old value of %s: the host changes it, and nothing in the program sends it again", name)
		d.advise("put {a 'target update to'} between the host's write and the kernel")
	}
	return true
}

// Doubt makes a note of a finding whose Premise a file that was not analysed with it could refute.
func Doubt(f finding.Finding, file string) finding.Finding {
	f.Level = finding.Note
	f.Message += fmt.Sprintf("; but %s, which was not analysed with this code, could hold what is missing", filepath.Base(file))
	f.Related = append(slices.Clip(f.Related), finding.Related{Span: ir.Span{File: file, Line: 1, Col: 1, EndLine: 1, EndCol: 1}, Message: "this file was not analysed in full"})
	return f
}

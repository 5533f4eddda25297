package rules

import (
	"slices"

	"omplint/internal/event"
	"omplint/internal/ir"
)

// The engine reports facts. This file holds the guesses at what the program's author meant by them.
// docs/analysis.md lists them for users.

// isTimedKernel guesses that kernels which work in place are being timed one by one, since a directive
// of its own sends each of them the first input again.
func isTimedKernel(e event.BadRead) bool {
	return e.Circumstances.Has(event.SameKernel|event.BothInPlace) && e.Cause == event.Overwritten
}

// wantsOldCopy guesses that the host keeps its old values on purpose, as for a reference run.
func wantsOldCopy(e event.BadRead) bool {
	c := e.Circumstances
	if c.Has(event.ReadsResultElsewhere) {
		// Two buffers take turns, and only one of them is copied back.
		return false
	}
	if c.Has(event.SameKernel) {
		// A kernel that goes on from its last result in one array is a time step, so it wants that of the others too.
		return !c.Has(event.CarriesState)
	}
	// A map that asks for the copy back, and is only denied it by the count, shows that it is wanted.
	askedForResult := e.Cause == event.StillReferenced
	isScratchSpace := c.Has(event.DeviceReadItsWrite) && c.Has(event.HostHasValues) && !c.Has(event.Resident)
	isReferenceRun := c.Has(event.HostRecomputes) && c.Has(event.HostHasValues) || c.Has(event.CopyUpdatedInPlace)
	return (isScratchSpace || isReferenceRun) && !askedForResult
}

// keepsCopiesApart guesses that a host which goes on from its old copy does not mean the device to
// see the result. If that read was a mistake, it has a finding of its own.
func keepsCopiesApart(c event.Circumstances) bool { return c.Has(event.WrittenAfterOldRead) }

// keepsCopiesAlike guesses that a function which writes an array on the device and then on the host, as a copy
// constructor may, gives both the same values.
func keepsCopiesAlike(c event.Circumstances) bool { return c.Has(event.WrittenOnBothSides) }

// isOptionalUpdate guesses that an update which sometimes finds nothing belongs to code that runs
// both with and without a copy on the device.
func isOptionalUpdate(e event.Absence) bool {
	return e.PresentAtOtherTimes && !assertsPresence(e.Site) && e.Elsewhere.Directive == nil
}

// isScratchBlock guesses that a block which a kernel reads as well as writes, on its way to another result,
// is not meant to come back. The host then still wants what it put in its own copy.
func isScratchBlock(e event.BadRead) bool {
	c := e.Circumstances
	return c.Has(event.OtherResultUsed) && c.Has(event.DeviceReadItsWrite) && c.Has(event.HostHasValues)
}

// keepsInput guesses that a host which computes from the array that it uploaded repeats the kernel's work as a check.
func keepsInput(e event.BadRead) bool {
	c := e.Circumstances
	return e.Kind == event.HostStale && c.Has(event.HostRecomputes) && c.Has(event.HostHasValues) && e.Cause != event.PartialCopy
}

// leavesAllToExit guesses that a program which frees no block at all means its end to do so. OpenMP
// does not say that it will.
func leavesAllToExit(e event.DeviceLeak) bool {
	return e.AtExit && !e.OthersFreed && !isOpenMPBlock(e.Storage)
}

// onlyExercisesCopies guesses that a program which queues copies and computes nothing on the device is
// there to time or to test them, whatever they carry.
func onlyExercisesCopies(e event.BadRead) bool { return e.Circumstances.Has(event.QueuedWithNoKernel) }

// followsSkippedWork guesses why a call copies a block that only some paths leave unwritten: on those paths the
// program has refused its input and said so, and the result does not matter.
func followsSkippedWork(e event.BadRead) bool {
	return e.Kind == event.DeviceUninitialized && e.ByCalls.Reader.Name != "" && !e.Certain
}

// readsOptionalInput guesses that a block which the host fills under one condition, and a kernel reads under
// another, is an optional input, so that the two conditions agree.
func readsOptionalInput(e event.BadRead) bool { return e.Circumstances.Has(event.BothConditional) }

// hasOptionalSource guesses that a caller who gives a helper no source to copy from does not need the block filled.
func hasOptionalSource(e event.BadRead) bool { return e.Circumstances.Has(event.SourceIsNull) }

// pollsKernel guesses that a host which uses volatile or atomic accesses means to work beside the kernel.
func pollsKernel(e event.HostConflict) bool { return e.Signals && e.Operation.IsKernel }

// countsElements guesses that a size which is too large by just the size of an element mixes up elements and bytes.
func countsElements(e event.Excess) bool { return e.Factor > 1 && e.Factor == e.Element }

// unintendedReads leaves out the bad reads of mapped storage that are taken to be meant. The engine logs a read once
// for each set of circumstances; of those that are judged alike, the first stands.
func unintendedReads(reads []event.BadRead) []event.BadRead {
	type judged struct {
		at, site, call         ir.Span
		wantsOldCopy, doubtful bool
	}
	seen := map[judged]bool{}
	return slices.DeleteFunc(slices.Clone(reads), func(e event.BadRead) bool {
		key := judged{e.At, e.Site.Span(), e.Site.CallSpan(), wantsOldCopy(e), e.Doubtful}
		if e.ByCalls != nil || isTimedKernel(e) || keepsCopiesApart(e.Circumstances) || keepsCopiesAlike(e.Circumstances) || seen[key] {
			return true
		}
		seen[key] = true
		return false
	})
}

// A mistake is the likely reason why a section is too long.
type mistake uint8

const (
	unexplained mistake = iota
	oneTooMany
	endAsLength
	bytesAsLength
	strideIgnored
)

func likelyMistake(e event.Overrun) mistake {
	switch {
	case e.Strided:
		return strideIgnored
	case e.FitsFromStart:
		return endAsLength
	case e.OneElementOver:
		return oneTooMany
	case e.FitsAsBytes:
		return bytesAsLength
	}
	return unexplained
}

// timesTransfers guesses that a loop which copies what no kernel ever uses is there to measure the copies.
func timesTransfers(e event.NeedlessTransfer) bool {
	return e.IsUnusedByDevice && (e.Loop != nil || e.Why == event.Unchanged) && !isOn(e.Site, ir.Target)
}

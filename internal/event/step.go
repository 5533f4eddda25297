package event

import "omplint/internal/ir"

// Step is one entry of a trace.
type Step struct {
	Kind StepKind
	Span ir.Span
	// Name is the storage as that place spells it, or the function that is called.
	Name string
	// Count is the reference count after a step that changes it, or -1 if that is unknown.
	Count int
}

// StepKind says what happened.
type StepKind uint8

// The kinds of step.
const (
	Declared StepKind = iota
	Allocated
	DeviceAllocated
	MappedWithCopy    // a new entry, copied to the device
	MappedWithoutCopy // a new entry, not initialised
	MappedAgain       // already present: only the count rises
	Privatized        // copied into a kernel by value
	CopiedToDevice
	CopiedToHost
	Decremented // the count falls and stays above 0: nothing is copied
	UnmappedWithCopy
	UnmappedWithoutCopy
	HostWrote
	DeviceWrote
	Queued
	WaitedForOther // a wait that does not cover the operation
	Called
	Returned
	BranchTaken
	BranchNotTaken
	NextPass
	// The rest are only cited as evidence, from another path.
	MappedElsewhere
	DeviceUsed
	FreedElsewhere
)

package event

import "omplint/internal/ir"

// Effect is all that a directive was seen to do to one variable or section.
type Effect struct {
	Directive ir.Span
	Name      string
	Implicit  bool
	Actions   Actions
}

// Actions is a set of things that a directive does, gathered over all paths and callers.
type Actions uint16

// The actions.
const (
	Allocates Actions = 1 << iota
	CopiesToDevice
	OnlyCounts
	CopiesToHost
	Removes
	PassesByValue
	Translates // a pointer is replaced by the device's address
	FindsNothing
	RunsOnHost
	Undetermined
)

// Kernel is a target region.
type Kernel struct {
	Span ir.Span
	// Known says that on every visit the mapping of everything it touched was known.
	Known bool
}

// Cutoff is a function whose analysis hit a bound.
type Cutoff struct {
	Function string
	Span     ir.Span
	Bound    Bound
}

// Bound is a limit on the execution.
type Bound uint8

// The bounds.
const (
	StepBound Bound = iota
	DepthBound
	// InternalError is a defect of the analyzer, after which the function counts as not analysed.
	InternalError
)

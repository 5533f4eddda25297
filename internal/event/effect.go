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

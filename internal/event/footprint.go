package event

import "omplint/internal/ir"

// Footprint is a target region and its arrays and structs of known size. Scalars live in registers.
type Footprint struct {
	Directive *ir.Directive
	Function  string
	// Team is the storage of which each team has one copy, and Thread the most that one thread has
	// alive at a time. Both are in order of falling size.
	Team, Thread PrivateSet
}

// Private is a piece of private storage.
type Private struct {
	Name string
	// Span is the declaration, or the list item that makes the private copy.
	Span  ir.Span
	Bytes int64
	Why   TeamReason
	// Sharer is the directive, or the call that leads to one, whose threads share the variable.
	Sharer ir.Span
	// Calls leads from the kernel to the function that declares the variable.
	Calls []*ir.Call
}

// TeamReason says why a variable belongs to the team.
type TeamReason uint8

// The reasons.
const (
	ThreadPrivate TeamReason = iota // it does not
	SharedWithThreads
	PrivateToTeams
	TeamAllocator
)

// PrivateSet is storage that is alive at one time.
type PrivateSet []Private

// Bytes is the total size.
func (vs PrivateSet) Bytes() int64 {
	var sum int64
	for _, v := range vs {
		sum += v.Bytes
	}
	return sum
}

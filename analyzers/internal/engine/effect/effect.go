// Package effect is the few things that any programming model does to a state.
//
//	Storage    allocate, free, end
//	Data       load, store, copy, fill
//	Transfer   map, unmap, update
//	Launch     run a kernel
//	Work       submit an asynchronous operation; the waits are those of package pending
//
// A directive or a modelled call becomes a sequence of these. For example, an OpenMP target
// construct with nowait is a Work.Perform around a Transfer.Map, a Launch and a Transfer.Unmap.
// Each effect changes the state through the layers below, and logs the faults that it meets.
//
// No effect knows a programming model's syntax. It takes a site or a directive as the name and the
// place that events are to carry, and reads none of its clauses.
package effect

import (
	"omplint/analyzers/internal/engine/access"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/ir"
)

// Set is the effects, for one entry.
type Set struct {
	*machine.Machine
	Accesses *access.Checker
	Storage  Storage
	Data     Data
	Work     Work

	references references
	updates    updates
}

// NewSet returns the effects of the entry that the machine has begun.
func NewSet(m *machine.Machine) *Set {
	x := &Set{Machine: m, Accesses: access.NewChecker(m), references: newReferences(m), updates: updates{found: map[use]bool{}}}
	x.Storage, x.Data, x.Work = Storage{x}, Data{x}, Work{x}
	return x
}

// Close logs what only all paths of the entry together show.
func (x *Set) Close() {
	x.references.close()
	x.Accesses.Close()
	x.updates.close(&x.Journal.Log)
}

// use is a site's use of an object.
type use struct {
	site   ir.Span
	object *memory.Object
}

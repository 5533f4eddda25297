package event

import (
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Operation is asynchronous work, as it concerns one buffer.
type Operation struct {
	// Name is the function or the directive that started it.
	Name string
	// IsKernel says that it is a launch, and Name that of the kernel if it is known.
	IsKernel bool
	// API is the model's title, or empty for a directive.
	API      string
	Span     ir.Span // the call or the directive's name
	Function string
	// Buffer is the argument or list item that names the storage; it may equal Span.
	Buffer     ir.Span
	BufferName string
	Writes     bool
	// Allocates says that it makes the storage.
	Allocates bool
	// Unmaps says that it removes the device's copy.
	Unmaps bool
	// Keeps says that it only needs the storage to live.
	Keeps  bool
	Hazard model.Hazard
	// Directive is set for a task or a target construct.
	Directive *ir.Directive
	// Wait is a statement that completes the operation, in names that are in scope at Span, or empty.
	Wait string
	// InOtherTask says that it is a child of another task than the one that meets it.
	InOtherTask bool
}

// PendingDeath is storage that dies, at At, while an operation may still use it.
type PendingDeath struct {
	Fault
	Operation Operation
	How       Death
	// Automatic says that a scope's end brought it about, directly or through a destructor.
	Automatic bool
}

// HostConflict is a host access to what a pending operation uses.
type HostConflict struct {
	Fault
	Operation Operation
	Write     bool
	// Signals says that the device uses the memory in place, and that the access is volatile or follows atomic ones.
	Signals bool
}

// Race is two operations on the same storage, one writing, that nothing orders.
type Race struct {
	Fault
	Earlier, Later Operation
	// Staged says that they are ordered, but the call of the later may read pageable memory at once.
	Staged bool
	// Unread says that both write, and that the storage dies before anything reads it.
	Unread bool
	// OrderedByChance says that one is in the default queue or waits for it, which some runtimes of the other use.
	OrderedByChance bool
}

// ConcurrentMap is two unordered regions, or the threads of one, that map the same absent storage.
type ConcurrentMap struct {
	Fault
	Earlier, Later Site
	// InParallel says that Later is inside a parallel region of the host's.
	InParallel bool
}

// LateOffload is a directive or an API call that runs while the program exits.
type LateOffload struct {
	Fault
	Phase Phase
	// Root is the destructor or handler that leads to it.
	Root ir.Span
	// API is the model's title, or empty for an OpenMP directive. Fault.Name is the function or
	// the directive.
	API string
}

// Phase is a part of a program's exit.
type Phase uint8

// The phases.
const (
	StaticDestructor Phase = iota + 1
	AtExitHandler
	ELFDestructor
)

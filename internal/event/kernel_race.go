package event

import "omplint/internal/ir"

// KernelRace is two accesses of one kernel to the same bytes, which nothing orders. At is the write.
type KernelRace struct {
	Fault
	Kernel *ir.Directive
	// Between says what runs the two accesses at once, and Parallel is the directive that starts those.
	Between  Parallelism
	Parallel *ir.Directive
	// Innermost is the last construct around the write that starts or shares out work.
	Innermost *ir.Directive
	// Other may be the same text as Write, in another iteration or thread.
	Write, Other RacingAccess
	// IsVariable says that the storage is a whole scalar or pointer variable.
	IsVariable bool
	// BothWrite says that whoever makes Other writes the same bytes too.
	BothWrite bool
	// SameLoop says that two iterations of one run of a loop make the accesses.
	SameLoop bool
	HiddenBy Concealment
	// Remedy is set if a clause is sure to mend it.
	Remedy *SharingClause
}

// Parallelism is a level of a kernel's parallel work. OpenACC calls them gangs, workers and vector lanes.
type Parallelism uint8

// The levels, from the outermost. WholeKernel is no parallel work: storage of that level is shared by all.
const (
	WholeKernel Parallelism = iota
	Teams
	Threads
	Lanes
)

// RacingAccess is one side of a KernelRace.
type RacingAccess struct {
	Span ir.Span
	// Name is the variable or the pointer through which it reaches the storage.
	Name   string
	Writes bool
	// Combines says that it is the last step of a reduction, and Span the list item.
	Combines bool
	// Work is the loop, section or single block that it belongs to, at the level of the race. If that is
	// nil, Member is the number of its team or thread.
	Work   *ir.Directive
	Member int
	// Iteration holds the counters of a loop. It is empty if their values have no spelling.
	Iteration []Counter
	Atomic    bool
	// Holds is the innermost critical construct or lock around it, if any.
	Holds *Exclusion
	// Calls leads from the kernel to the function that makes it.
	Calls []*ir.Call
}

// Counter is a loop's variable with a value, such as "i" and "n - 1".
type Counter struct{ Name, Value string }

// Exclusion is a critical construct, whose Name may be empty, or a lock.
type Exclusion struct {
	Name   string
	IsLock bool
	Span   ir.Span
}

// Concealment says why a race may not show with a common compiler.
type Concealment uint8

// The reasons.
const (
	Unconcealed Concealment = iota
	// CopiedByClang is an unmapped scalar, of which Clang gives a copy to each team or thread of the target directive.
	CopiedByClang
	// InferredByNVHPC is a scalar in OpenACC, which NVIDIA's compiler makes private or reduces by itself.
	InferredByNVHPC
	// LikeSchedules is one iteration of two loops, which compilers mostly give to the same thread.
	LikeSchedules
	// MayRunInOrder is a loop that a compiler need not run in parallel.
	MayRunInOrder
)

// SharingClause is a private or a reduction clause that some directives lack.
type SharingClause struct {
	Kind ir.ClauseKind
	// Op combines the values of a reduction.
	Op       ir.Op
	Variable string
	On       []*ir.Directive
	// KeepsResults says that no code outside those directives can tell the difference in a run that was right.
	KeepsResults bool
}

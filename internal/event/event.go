// Package event holds what the abstract execution saw: facts and traces, with no wording.
package event

import (
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Log is the result of executing one program. Each list is free of duplicates and in an order
// that depends on the program alone.
type Log struct {
	// Mapping.
	BadReads       []BadRead
	LostWrites     []LostWrite
	Overruns       []Overrun
	StrayAccesses  []StrayAccess
	Unmapped       []UnmappedAccess
	Overlaps       []Overlap
	Absences       []Absence
	MappedDeaths   []MappedDeath
	KeptReferences []KeptReference
	WrongSpaces    []WrongSpace
	DeviceLeaks    []DeviceLeak
	LinkOffsets    []LinkOffset

	// Asynchronous operations.
	PendingDeaths  []PendingDeath
	HostConflicts  []HostConflict
	Races          []Race
	ConcurrentMaps []ConcurrentMap
	LateOffloads   []LateOffload

	Effects []Effect
	Kernels []Kernel
	Cutoffs []Cutoff
}

// Fault is what all faults have in common.
type Fault struct {
	Storage Storage
	// At is where the program goes wrong, and Function is the name of the function it is in.
	At       ir.Span
	Function string
	// Name is how the code at At spells the storage.
	Name string
	// Certain says that every run that takes the traced path goes wrong. Without it the fault
	// also needs a condition in a kernel or a loop to hold.
	Certain bool
	// Trace is what happened to the storage before At.
	Trace []Step
}

// Storage identifies an object.
type Storage struct {
	Name  string // the variable, or the pointer that first held it; may be empty
	Class StorageClass
	Born  ir.Span // may be invalid
}

// StorageClass says where storage came from.
type StorageClass uint8

// The storage classes.
const (
	Foreign StorageClass = iota // from code that is not in sight
	Variable
	Parameter
	Temporary
	Static
	Heap
	Contained // the heap block of a container or smart pointer
	DeviceHeap
)

// Site is a list item of a directive, or an implicit map, for which Clause and Item are nil.
type Site struct {
	Directive *ir.Directive
	Clause    *ir.Clause
	Item      *ir.Item
	Function  string
	Name      string // the item's text or the variable's name
}

// Span returns the item, or the directive's name for an implicit map. It is invalid for no site.
func (s Site) Span() ir.Span {
	switch {
	case s.Item != nil:
		return s.Item.Span
	case s.Directive != nil:
		return s.Directive.NameSpan
	}
	return ir.Span{}
}

// Range is a stretch of elements, as expressions in the program's own names; End is exclusive.
// Both are empty if they cannot be put so.
type Range struct{ First, End string }

// BadRead is a read of a copy that does not hold the newest value.
type BadRead struct {
	Fault
	Kind BadReadKind
	// Write is the write that the read misses, if there is one.
	Write ir.Span
	// Cause says why no copy was made, and Site is the map, if any, that would have made it.
	Cause Cause
	Site  Site
	// Kernel is the region that reads or that wrote.
	Kernel *ir.Directive
	// Scratch says that the device itself used its last write, so the host may want its old copy.
	Scratch bool
}

// BadReadKind says which copy is read and what is wrong with it.
type BadReadKind uint8

// The kinds of bad read.
const (
	DeviceUninitialized BadReadKind = iota
	DeviceStale
	HostStale
)

// Cause says why data was not copied.
type Cause uint8

// The causes.
const (
	NoUpdate        Cause = iota // the storage stayed mapped and nothing asked for a copy
	WrongMapType                 // the map that created or removed the entry does not copy that way
	AlreadyPresent               // "to" found the count above 0
	StillReferenced              // "from" left the count above 0
	PartialCopy                  // a copy covered only a part
	Firstprivate                 // a scalar with no clause
	AlwaysPresent                // "from" met a declare target variable, which has no count
	Overwritten                  // a copy to the device replaced what a kernel had written
)

// LostWrite is a copy from the device, at Site, over what the host wrote. At is the later read.
type LostWrite struct {
	Fault
	Site  Site
	Write ir.Span // may be invalid
	// Uninitialized says that the device's data was never written, not merely older.
	Uninitialized bool
	// Kernel is the region that reads, or nil for the host.
	Kernel *ir.Directive
}

// Overrun is a section that reaches outside its object.
type Overrun struct {
	Fault
	Site            Site
	Section, Object Range
	Mistake         Mistake
	// Length is the length that would end the section with its object, in names that are in
	// scope at the directive, or empty.
	Length string
}

// Mistake is the likely reason for an Overrun.
type Mistake uint8

// The mistakes.
const (
	TooLong Mistake = iota
	OneTooMany
	EndAsLength
	BytesAsLength
	StrideIgnored
	BeforeStart
)

// StrayAccess is a device access outside the section that Site mapped.
type StrayAccess struct {
	Fault
	Site              Site
	Kernel            *ir.Directive
	Write             bool
	Accessed, Section Range
}

// UnmappedAccess is a device access through a host address.
type UnmappedAccess struct {
	Fault
	Kernel *ir.Directive
	Reason UnmappedReason
}

// UnmappedReason says why a pointer still holds a host address.
type UnmappedReason uint8

// The reasons.
const (
	NotPresent     UnmappedReason = iota
	PointerOnly                   // the pointer was mapped, not what it points to
	NotAttached                   // the target is present, but the pointer's device copy is not attached
	ImplicitMember                // a pointer member with no clause whose target is present: valid, but Clang fails
)

// Overlap is a map, at Site, that extends what Present mapped.
type Overlap struct {
	Fault
	Site, Present Site
	// Member says that the two are members, or a member and the whole, of one struct.
	Member bool
}

// Absence is a use of storage that must be present and is not.
type Absence struct {
	Fault
	Site Site
	// Elsewhere is a map that holds the storage on another device, if there is one.
	Elsewhere Site
}

// MappedDeath is storage that dies, at At, while Site keeps it mapped.
type MappedDeath struct {
	Fault
	Site Site
	How  Death
}

// Death says how storage dies.
type Death uint8

// The deaths.
const (
	ScopeEnd Death = iota
	Freed
	Reallocated
)

// KeptReference is a reference that Site took and nothing gave back. At is where that is settled.
type KeptReference struct {
	Fault
	Site Site
	Why  Kept
	// Release is an exit data that gives it back on another path or names another device.
	Release Site
	// Return is the return statement of Site's function that skips Release, if one does.
	Return ir.Span
}

// Kept says in what way a reference is not given back.
type Kept uint8

// The ways.
const (
	KeptToEnd Kept = iota // taken once and held until the program ends
	KeptOnSomePaths
	KeptEachPass
	KeptEachCall
	KeptOnOtherDevice
	KeptPointerLost
)

// WrongSpace is a pointer that is used in the wrong address space.
type WrongSpace struct {
	Fault
	// HostAccess says that the host follows a device pointer. Otherwise a host pointer is given
	// to Consumer, a clause or a function that needs a device pointer.
	HostAccess bool
	Consumer   string
}

// DeviceLeak is the loss, at At, of the last pointer to an omp_target_alloc block.
type DeviceLeak struct{ Fault }

// LinkOffset is a map that may create an entry for a part of a link variable past its first byte.
type LinkOffset struct {
	Fault
	Site Site
}

// Operation is asynchronous work, as it concerns one buffer.
type Operation struct {
	// Name is the function or the directive that started it.
	Name string
	// API is the model's title, or "OpenMP".
	API      string
	Span     ir.Span // the call or the directive's name
	Function string
	// Buffer is the argument or list item that names the storage; it may equal Span.
	Buffer     ir.Span
	BufferName string
	Writes     bool
	Hazard     model.Hazard
	// Directive is set for a task or a target construct.
	Directive *ir.Directive
	// Wait is a statement that completes the operation, in names that are in scope at Span, or empty.
	Wait string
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
}

// Race is two operations on the same storage, one writing, that nothing orders.
type Race struct {
	Fault
	Earlier, Later Operation
}

// ConcurrentMap is two unordered regions, or the threads of one, that map the same absent storage.
type ConcurrentMap struct {
	Fault
	Earlier, Later Site
	// InParallel says that a nowait region is started inside a parallel region.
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

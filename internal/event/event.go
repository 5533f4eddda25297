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
	FreedUses      []FreedUse
	LinkOffsets    []LinkOffset

	// Asynchronous operations.
	PendingDeaths  []PendingDeath
	HostConflicts  []HostConflict
	Races          []Race
	ConcurrentMaps []ConcurrentMap
	LateOffloads   []LateOffload

	// Kernels and their traffic.
	KernelRaces       []KernelRace
	NeedlessTransfers []NeedlessTransfer

	Effects  []Effect
	Offloads []Offload
	Cutoffs  []Cutoff
	// CheckedFromMain holds the spans of the Offloads whose storage the walk from main knew on every visit.
	CheckedFromMain []ir.Span
	// NearEntries lists the functions outside the edited files that were run, if only the code around an edit was.
	NearEntries []ir.ID
	// Steps counts the instructions that all entries executed.
	Steps int
}

// HasFaults reports whether any of the lists of faults has one.
func (l *Log) HasFaults() bool {
	return len(l.BadReads)+len(l.LostWrites)+len(l.Overruns)+len(l.StrayAccesses)+len(l.Unmapped)+len(l.Overlaps)+len(l.Absences)+
		len(l.MappedDeaths)+len(l.KeptReferences)+len(l.WrongSpaces)+len(l.DeviceLeaks)+len(l.FreedUses)+len(l.LinkOffsets)+
		len(l.PendingDeaths)+len(l.HostConflicts)+len(l.Races)+len(l.ConcurrentMaps)+len(l.LateOffloads)+len(l.KernelRaces)+len(l.NeedlessTransfers) > 0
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
	// Doubtful says that the path needs tests of one input, here or in a caller, to go ways that may exclude each other.
	Doubtful bool
	// Trace is what happened to the storage before At.
	Trace []Step
	// Basis is set if the fault rests on more than that path.
	Basis *Basis
	// Container is set if a wrapper keeps the storage mapped.
	Container *Caller
	// Launch is set if it goes wrong in a kernel that a call launches.
	Launch *Call
	// Inner is the place in a wrapper or an allocator from which the fault has been moved out, if it has,
	// and InnerFunction the function that holds that.
	Inner         ir.Span
	InnerFunction string
}

// Common returns the part that an event has in common with the others.
func (f Fault) Common() Fault { return f }

// Storage identifies an object.
type Storage struct {
	Name  string // the variable, or the pointer that first held it; may be empty
	Class StorageClass
	Born  ir.Span // may be invalid
	// Tracked says that it is a device block or variable all of whose uses the models describe. API is the
	// library that such a block comes from, and Asked is set if a wrapper allocated it for that call.
	Tracked bool
	API     *model.API
	Asked   Call
}

// StorageClass says where storage came from.
type StorageClass uint8

// The storage classes.
const (
	UnknownOrigin StorageClass = iota // from code that is not in sight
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
	// Caller is set if the item lies in a wrapper.
	Caller *Caller
	// Captured says that the variable is a capture of a lambda that the region uses.
	Captured bool
}

// Caller is the user's call of a wrapper: of a container's method, or of a function that only maps or
// copies what it is given.
type Caller struct {
	// Span is the call, in Function. Name is how it spells the container or the storage, and may be empty.
	Span           ir.Span
	Function, Name string
	// GivesBounds says that the bounds of the wrapper's section are the call's arguments.
	GivesBounds bool
	// Send, Fetch and Release are the calls that the wrapper offers for that storage. Each may be empty.
	Send, Fetch, Release string
}

// CallSpan returns the Span of the Caller, which is invalid if there is none.
func (s Site) CallSpan() ir.Span {
	if s.Caller == nil {
		return ir.Span{}
	}
	return s.Caller.Span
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

// Variable returns the name by which the site reaches its storage: "a" for the item a[0:n].
func (s Site) Variable() string {
	if s.Item == nil {
		return s.Name
	}
	return ir.Spell(s.Item.Base)
}

// IsExplicit reports whether the program's text names the storage.
func (s Site) IsExplicit() bool { return s.Item != nil }

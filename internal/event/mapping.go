package event

import "omplint/internal/ir"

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
	Kernel        *ir.Directive
	Circumstances Circumstances
	// ByCalls is set if it concerns a device block. There is no Site then.
	ByCalls *ByCalls
}

// Circumstances is a set of facts about a bad read, from which a rule may judge that it is meant.
type Circumstances uint32

// The circumstances.
const (
	// SameKernel says that the kernel that reads is the one whose earlier write it misses.
	SameKernel Circumstances = 1 << iota
	// BothInPlace says that the kernel that reads and the one that wrote each read and write the storage.
	BothInPlace
	// DeviceReadItsWrite says that the device has read the write that this read misses.
	DeviceReadItsWrite
	// Resident says that the device had the storage by a reference that outlasts any region.
	Resident
	// HostRecomputes says that the read is in a host loop, in another function than the map, that
	// also writes the storage and reads other data that a device was given. For the twin of a block it
	// is enough that the host copies the values, or computes an array from them.
	HostRecomputes
	// HostHasValues says that the host has written its copy, or got it from a caller.
	HostHasValues
	// CopyUpdatedInPlace says that the kernel worked in place, that the read only copies the old
	// values, and that a host loop then reads and writes that copy.
	CopyUpdatedInPlace
	// ReadsResultElsewhere says that on another path the same read gets data that a device sent back.
	ReadsResultElsewhere
	// WrittenAfterOldRead says that the write that is missed is the host's, and that the host had read
	// its own out-of-date copy of the object before.
	WrittenAfterOldRead
	// WrittenOnBothSides says that the write that is missed is the host's, in a function that wrote the same bytes
	// on the device just before, and has since returned.
	WrittenOnBothSides
	// CarriesState says that the kernel that reads updates another array in place, and finds its last result there.
	CarriesState
	// OtherResultUsed says that something else which the kernel wrote is used.
	OtherResultUsed
	// CopyNeverRead says that the read only copies, and that nothing reads the copy.
	CopyNeverRead
	// QueuedWithNoKernel says that the read is a queued copy, and that no kernel or routine runs in the entry.
	QueuedWithNoKernel
	// BothConditional says that only some paths leave a block unwritten, and that data decides whether the kernel reads it.
	BothConditional
	// SourceIsNull says that the block is unwritten only if a caller's pointer is null.
	SourceIsNull
)

// Has reports whether any of some circumstances holds.
func (c Circumstances) Has(some Circumstances) bool { return c&some != 0 }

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
	Undeclared                   // a global that only a kernel's callees use is not declare target
)

// LostWrite is a copy from the device, at Site, over what the host wrote. At is the later read.
type LostWrite struct {
	Fault
	Site  Site
	Write ir.Span // may be invalid
	// Uninitialized says that the device's data was never written, not merely older.
	Uninitialized bool
	// ByOtherThread says that another thread of the team may make the copy. At is then the write.
	ByOtherThread bool
	// Kernel is the region that reads, or nil for the host.
	Kernel        *ir.Directive
	Circumstances Circumstances
}

// Overrun is a section that reaches outside its object.
type Overrun struct {
	Fault
	Site            Site
	Section, Object Range
	// BeforeStart says that it leaves the object at the front. Otherwise it is too long.
	BeforeStart bool
	// The next four describe one range of elements that is too long: it has a stride; it would fit if
	// it began at the first element; it has one element too many; it would just fit if its length
	// counted bytes.
	Strided, FitsFromStart, OneElementOver, FitsAsBytes bool
	// Length is the length that would end the section with its object, in names that are in
	// scope at the directive, or empty.
	Length string
	// Excess is set, and nothing else but the Fault and BeforeStart, if it is a call's buffer.
	Excess *Excess
}

// StrayAccess is a device access outside the section that Site mapped.
type StrayAccess struct {
	Fault
	Site              Site
	Kernel            *ir.Directive
	Write             bool
	Accessed, Section Range
	Why               Straying
	// Twin names the array whose length the section has.
	Twin string
	// Element is the size in bytes of what the ranges of a block count. Multiple is what a RoundedGrid is
	// rounded to, or empty.
	Element  int64
	Multiple string
}

// Straying says how an access leaves what is mapped.
type Straying uint8

// The ways.
const (
	OutsideRange    Straying = iota
	MemberNotMapped          // only other members of the struct are mapped
	MemberNotNamed           // the kernel's clauses name only what other members point to
	LengthOfTwin             // the section has the length of another array, and the kernel goes by its own
	OutsideBlock             // the storage is a device block, and Section is all of it
	RoundedGrid              // as OutsideBlock, but only if a length is no multiple of the size of a group
)

// UnmappedAccess is a device access through a host address.
type UnmappedAccess struct {
	Fault
	Kernel *ir.Directive
	Reason UnmappedReason
	// Update is the item by which it is OverwrittenByUpdate.
	Update ir.Span
}

// UnmappedReason says why a pointer still holds a host address.
type UnmappedReason uint8

// The reasons.
const (
	NotPresent          UnmappedReason = iota
	PointerOnly                        // the pointer was mapped, not what it points to
	NotAttached                        // the target is present, but the pointer's device copy is not attached
	ImplicitMember                     // a pointer member with no clause whose target is present: valid, but Clang fails
	GivenUp                            // the target is a block that its container has given up
	TestedForNull                      // the kernel tests the pointer, which OpenMP before 5.1 makes null if its target is absent
	AttachedTooEarly                   // the target is mapped by another name than the struct, which Clang maps only after it
	ExtentInferred                     // an OpenACC pointer with no clause, whose absent target only NVIDIA's compiler copies
	OverwrittenByUpdate                // the pointer was attached, and an OpenACC update has given it the host's value again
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
	// PresentAtOtherTimes says that Site is an update that does find the storage on another visit.
	PresentAtOtherTimes bool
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
	// HandedOut is no death: an entry returns the storage to a caller, who may use it at once.
	HandedOut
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
	Misuse Misuse
	// Consumer is the clause or the function that needs a device address, or the function that is called.
	Consumer string
	// Revoked is set if the host follows a pointer that it has given back.
	Revoked *Revocation
	// Direction is set for a WrongDirection.
	Direction *Misdirection
}

// Revocation is the call that took a block away from the host.
type Revocation struct {
	Name string
	Span ir.Span
}

// Misuse says what is done with a pointer of the wrong address space.
type Misuse uint8

// The misuses.
const (
	FollowedByHost   Misuse = iota // the host follows a device address
	MappedAsHost                   // a map clause is given one
	GivenForDevice                 // a host address is given to what needs a device's
	CalledByKernel                 // a kernel calls through the host's address of a function
	UsedAfterUnmap                 // the host follows a pointer to memory that a library no longer maps for it
	FollowedByKernel               // a kernel that a call launches follows a host address
	WrongDirection                 // a copy is told that its pointers lead elsewhere than they do
	NeverAllocated                 // a copy or a fill is given a null or undefined pointer
	FreedByHost                    // the host's allocator is given a device block
)

// DeviceLeak is the loss, at At, of the last pointer to a device block.
type DeviceLeak struct {
	Fault
	// AtExit says that the program is ending, and OthersFreed that it does free some block.
	AtExit, OthersFreed bool
}

// LinkOffset is a map that may create an entry for a part of a link variable past its first byte.
type LinkOffset struct {
	Fault
	Site Site
}

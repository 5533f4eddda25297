// Package memory holds the program's objects and the values in them.
//
// An Object is a block of storage, and a pointer is an object's address plus an offset. The Heap
// has each object's identity, which all paths share. A State has what one path knows: each
// object's Content, which is its writes, laid over each other as Cells. For example, after
//
//	p = calloc(n, 8); p[0] = 1;
//
// the block has a zero cell for [0, 8n), and on top of it a scalar cell for [0, 8).
//
// What a path stops knowing carries an event.Loss, which says why and where. An object is unknown if
// it came from code out of sight, or has escaped to such code; WhyUnknown tells which.
//
// The package knows no device. A higher layer keeps its own record of each object in an Annotation.
package memory

import (
	"cmp"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// PointerSize is the size of a pointer, in bytes.
const PointerSize = 8

// QueueOffset is where a library's handle keeps its queue.
const QueueOffset = PointerSize

// ScalarSize returns the size of a scalar of type t, which is nil for a pointer.
func ScalarSize(t *ir.Type) int64 {
	if t == nil || t.Size <= 0 {
		return PointerSize
	}
	return t.Size
}

// Object is a block of storage. What differs between paths is in its Content.
type Object struct {
	event.Storage
	Atom *sym.Atom // its address
	// Type, and either Local or Global, are set for a variable.
	Type   *ir.Type
	Local  *ir.Local
	Global *ir.Global

	Kind Kind
	// Space is the number of the address space that holds it. It is nil for the host's, and for
	// an object that has no one such number.
	Space sym.Value
	// Original is set if it is another address space's copy of that object, with the same offsets.
	Original *Object
	// Constant is set if it is a literal, a function or a virtual table, which is valid everywhere.
	Constant *Constant

	// Repeated says that it stands for one object in each pass of a sweep.
	Repeated bool
	// InLibrary says that a function out of sight returned it, and so can reach what is put in it.
	InLibrary bool
	// HoldsQueueOf is set if it is a handle of that API, with a queue at QueueOffset.
	HoldsQueueOf *model.API
	// GivenUp says that an allocator has unmapped and freed it on some path.
	GivenUp bool
	// AddressedForDevice says that device code, or an initialiser, has taken the address of this function.
	AddressedForDevice bool
	// Seeded says that, though its origin is unknown, it is known how it is mapped when an entry begins.
	Seeded bool
	// OutOfSight says that on some path code which is not followed has got hold of it, and may use it at any time.
	OutOfSight bool
	// Adopted says that such code may be the one to free it.
	Adopted bool
	// NamedByDevice says that device code names this global, so that the device has its value too.
	NamedByDevice bool
	// SharedAtomically says that on some path the host has updated it atomically while an operation used it.
	SharedAtomically bool
	// EverPinned says that it is page-locked on some path.
	EverPinned bool
	// Freed is the latest call that has freed this block of an API on any path, or nil. BornOn and FreedOn
	// are the branches on which it last began and ended.
	Freed           *event.Call
	BornOn, FreedOn *constraint.Branch
	// WrapperDepth is the call depth of the wrapper that has allocated it for a caller, or 0. Only a variable
	// outside that wrapper gives it a name.
	WrapperDepth int

	// arms is set if its address is a choice between those of other objects.
	arms []*Object
	// holder is an object that has been seen to point to it, and is the first to be asked again.
	holder *Object
	// listed is set while union works on a list that has it.
	listed bool
	// seen is the last epoch in which the watcher listed it.
	seen uint32
	// initial caches the content of a lasting object, before and after code out of sight has run.
	initial [2]*Content
}

// Kind is the memory in which an object was allocated.
type Kind uint8

// The kinds.
const (
	Pageable Kind = iota
	Pinned
	Managed
	DeviceOnly
	// GroupShared is a variable that the work-items of a group change at any time.
	GroupShared
)

// KindOf returns the kind of what a model allocates.
func KindOf(allocated model.Memory) Kind { return kinds[allocated] }

var kinds = map[model.Memory]Kind{model.PinnedMemory: Pinned, model.ManagedMemory: Managed, model.DeviceMemory: DeviceOnly}

// Constant is what a constant object stands for. One field is set.
type Constant struct {
	Text     string
	Function *ir.Callee
	VTable   ir.ID
}

// Address returns a pointer to the start of o.
func (o *Object) Address() sym.Value { return o.Atom.Value }

// Host returns the object of which o is a copy, or else o.
func (o *Object) Host() *Object { return cmp.Or(o.Original, o) }

// IsCopy reports whether o is the copy of another object.
func (o *Object) IsCopy() bool { return o.Original != nil }

// IsBlock reports whether o is device or managed memory from an API, be it allocated in sight or seeded.
func (o *Object) IsBlock() bool { return o.Tracked || o.API != nil && o.Kind != Pinned }

// HasUnknownOrigin reports whether o stands for whatever some unknown pointer leads to.
func (o *Object) HasUnknownOrigin() bool {
	return o.Class == event.UnknownOrigin && o.Original == nil && o.Constant == nil
}

// Reseed drops the cached initial content of an object of unknown origin, whose seed has changed.
func (o *Object) Reseed(known bool) { o.Seeded, o.initial = known, [2]*Content{} }

// IsLasting reports whether o has content on a path that never began it.
func (o *Object) IsLasting() bool { return o.Class == event.UnknownOrigin || o.Class == event.Static }

// IsAutomatic reports whether o ends with a scope.
func (o *Object) IsAutomatic() bool {
	return o.Class == event.Variable || o.Class == event.Parameter || o.Class == event.Temporary
}

// IsRegister reports whether o only carries a value within one expression.
func (o *Object) IsRegister() bool { return o.Local != nil && o.Local.Register }

// Function returns the function that o stands for, or nil.
func (o *Object) Function() *ir.Callee {
	if o.Constant == nil {
		return nil
	}
	return o.Constant.Function
}

// MemberEnd returns where the member of a struct that holds an offset ends. It fails for the first
// member, whose address may stand for the whole struct.
func (o *Object) MemberEnd(offset int64) (end int64, ok bool) {
	if o.Type == nil || o.Type.Record == nil || offset <= 0 {
		return 0, false
	}
	for _, field := range o.Type.Record.Fields {
		if field.Offset <= offset && offset < field.Offset+field.Type.Size {
			return field.Offset + field.Type.Size, true
		}
	}
	return 0, false
}

// Package survey walks a whole program once, and notes what it does to each place.
//
// It starts at main and at each function that has no caller. A function is walked once for each
// list of places that it is given, which is an Activation; an allocator is walked once for each call,
// so that its blocks stay apart. Branches and loops are ignored: the steps stand in source order.
//
// A load needs no knowledge of what was stored, since it yields the Pointee of its place. Which
// places are the same storage is decided afterwards, from the Stores.
package survey

import (
	"context"

	"omplint/analyzers/internal/classes/place"
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Survey is all that the walk saw.
type Survey struct {
	Places *place.Table
	// Roots holds the activations that nothing in the program calls, with main's first.
	Roots []*Activation
	// Activations holds all that have a step, each after its callees.
	Activations []*Activation
	Stores      []Store
	// Handed holds the records of which a function or a mapper that is not in sight is given an object, and Whole those
	// of which an object is mapped or copied in one piece.
	Handed, Whole map[ir.ID]bool
	// CopiesBytes says that some directive copies plain bytes, which may be any object.
	CopiesBytes bool
	// Assigners lists the functions that assign each member that is a number.
	Assigners map[Product][]*ir.Function
	// FreesAllBlocks says that some call ends all the blocks of an API at once.
	FreesAllBlocks bool
}

// Store says that a pointer to Target is put in Holder.
type Store struct{ Holder, Target *place.Place }

// Activation is a function as it runs for some arguments.
type Activation struct {
	Function *ir.Function
	// Args holds the places that each parameter may lead to, and then those of the result's storage.
	Args    []Value
	Steps   []Step
	Callers []Position
	// Kernel or Launch is the first kernel that called it. Both are nil on the host. Device code that
	// no launch in sight leads to has an empty Launch.
	Kernel *ir.Directive
	Launch *event.Call
	// Reachable says that it runs, as far as can be seen: main or a library's entry leads to it.
	Reachable bool

	result Value
}

// Step is a use of a place, or else a call.
type Step struct {
	Use    *Use
	Callee *Activation
	Call   *ir.Call
	// Block is the block of the function's own graph in which it happens.
	Block *ir.Block
	// Kernel is the kernel of this function in which it happens, or nil.
	Kernel *ir.Directive
}

// Position is one of an activation's steps.
type Position struct {
	In    *Activation
	Index int
}

// Step returns the step at the position.
func (p Position) Step() Step { return p.In.Steps[p.Index] }

// Use is one thing that is done to a place.
type Use struct {
	Position
	Place  *place.Place
	Action Action
	Traits Traits
	// Memory is the kind that an allocation takes, and API is set if its blocks are tracked.
	Memory model.Memory
	API    *model.API
	// Called names the function whose buffer must Fit.
	Called string
	Span   *ir.Span
	// Addr is how the code spells the storage. It may be nil.
	Addr ir.Expr
	// Site is set for a directive's use.
	Site *event.Site
	// Bytes is the size of an allocation, a section or a buffer, where that is known.
	Bytes Length
}

// Action is a set of things that can be done to storage.
type Action uint32

// The actions.
const (
	Allocate Action = 1 << iota
	Free
	Enter // a mapping that lasts until an Exit
	Exit
	Map   // any other mapping
	Claim // a clause that needs a mapping, and makes none
	Send
	Fetch
	HostRead
	HostWrite
	DeviceRead
	DeviceWrite
	CallRead // a library reads it in whatever memory it lies, and perhaps later
	CallWrite
	Fit     // some bytes of it must exist
	Direct  // a copy says on which side it lies
	Escape  // code out of sight gets it
	HandOut // an entry gives it to its caller
)

// ByHand is how a program moves data with no directive.
const ByHand = CallRead | CallWrite

// Traits is a set of facts about a use.
type Traits uint16

// The traits.
const (
	// Uncertain says that it may not happen, or may happen to another place. It is no evidence.
	Uncertain Traits = 1 << iota
	// Many says that it goes to many elements, and OneElement that a section is one fixed element.
	Many
	OneElement
	// Initial says that a write only gives the storage its first value: zeros, or a container's filling.
	Initial
	// Conditional says that an if clause may keep the directive on the host.
	Conditional
	// IfCounted says that the copy is made only if the reference count goes from or to 0.
	IfCounted
	// Implicit says that no clause names the storage.
	Implicit
	// Written says that a buffer which must Fit is a destination.
	Written
)

// Has reports whether the use has any of some traits.
func (u *Use) Has(some Traits) bool { return u.Traits&some != 0 }

// Kernel returns the kernel in which the use happens, or nil.
func (u *Use) Kernel() *ir.Directive {
	if own := u.Step().Kernel; own != nil {
		return own
	}
	return u.In.Kernel
}

// Launch returns the launch in whose kernel the use happens, or nil.
func (u *Use) Launch() *event.Call { return u.In.Launch }

// IsOnDevice reports whether the use happens in a kernel of either kind.
func (u *Use) IsOnDevice() bool { return u.Kernel() != nil || u.Launch() != nil }

// IsGiven reports whether the activation has a place from its arguments, so that its callers decide
// which storage that is.
func (a *Activation) IsGiven(p *place.Place) bool {
	for _, arg := range a.Args {
		for _, given := range arg {
			if p.Extends(given) {
				return true
			}
		}
	}
	return false
}

// Take walks a program. It stops early if ctx is cancelled.
func Take(ctx context.Context, program *ir.Program, described *flow.Program) *Survey {
	w := newWalker(ctx, program, described)
	if program.Main != nil {
		w.walkRoot(program.Main)
	}
	for _, f := range described.Functions {
		if f.Role != ir.Ordinary && f.Role != ir.Main {
			w.walkRoot(f)
		}
	}
	for _, f := range described.Functions {
		if described.IsOutermost(f) && !w.borrowed[f.Callee.ID] {
			w.walkRoot(f)
		}
	}
	for _, f := range described.Functions {
		w.walkWithCallers(f, map[*ir.Function]bool{})
	}
	w.reachable = false
	for _, f := range described.Functions {
		if w.addressed[f] {
			w.walkRoot(f)
		}
	}
	for _, unit := range program.Units {
		for _, mapper := range unit.Mappers {
			w.walkRoot(mapper.Expand)
		}
	}
	return w.Survey
}

// walkWithCallers makes a root of a function that none of its callers has led to. In a library, its
// user may call it unless it is hidden.
func (w *walker) walkWithCallers(f *ir.Function, seen map[*ir.Function]bool) {
	// Another program answers for a borrowed function, which matters here only if it may excuse a class.
	isBorrowed := w.borrowed[f.Callee.ID]
	if w.hasWalked(f) || seen[f] || isBorrowed && w.flow.Traits(f)&flow.Offloads == 0 {
		return
	}
	seen[f] = true
	for _, caller := range w.flow.Callers(f) {
		w.walkWithCallers(caller, seen)
	}
	if !w.hasWalked(f) && !w.addressed[f] {
		w.reachable = w.flow.IsLibraryCode(f) && !isBorrowed && !f.Internal && !f.Private
		w.walkRoot(f)
	}
}

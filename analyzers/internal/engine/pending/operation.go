package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Operation is asynchronous work. It does not change once it is pending.
type Operation struct {
	ID sym.Value
	// When is the condition under which it was started and has not been waited for.
	When sym.Value
	// Through is the branches that the condition stands for, or nil. InEmptyLoop says that the operation
	// is pending only if a loop that waits for it has no pass.
	Through     *constraint.Branch
	InEmptyLoop bool
	Uses        []Use
	// Created lists the entries that it adds to the tables of devices.
	Created []Creation
	// CopiesIfAbsent lists the objects that it copies for itself if they are absent.
	CopiesIfAbsent []*memory.Object

	// Name is the function or the directive that started it, at Span in Function.
	Name, Function string
	Span           ir.Span
	Directive      *ir.Directive
	// Wait is a statement that completes it, or "".
	Wait string
	// MissedBy is the last wait of its API that did not complete it.
	MissedBy ir.Span
	// Start is the memory when it was started.
	Start *memory.State
	// Loop is set if it was started in a pass of that loop which stands for many.
	Loop *flow.Loop
	// LoopDepth counts the loops in which it was started.
	LoopDepth int
	// LoopsRun, which may be nil, is the condition that those loops have any pass. It is taken for granted
	// until a test denies it.
	LoopsRun sym.Value

	// API is nil for a task of the language's own.
	API   *model.API
	Queue sym.Value // may be nil
	// At is the device or the process that it belongs to, or nil for any.
	At     sym.Value
	Events []sym.Value
	// EventHolder is the object in which its event was stored, or nil.
	EventHolder *memory.Object
	// Barrier orders it after, and before, all else in its queue.
	Barrier bool
	// Hazard is how grave it is to disturb its buffers, and Pageable that for ordinary host memory.
	Hazard, Pageable model.Hazard
	// Staged says that the call that starts it may read pageable memory at once.
	Staged bool
	// InDeviceSpace says that it is a routine of a library that works on device pointers.
	InDeviceSpace bool
	// ReadsStorage says that it is given buffers to read, and so is more than a fill.
	ReadsStorage bool
	// RunsCode says that it calls a function of the user's, perhaps on a device. IsKernel says that it
	// launches one on a grid, whose name it has.
	RunsCode, IsKernel bool
	// Locks says that its code takes a lock, and so may be ordered with any other host code.
	Locks bool
	// Weakened says that the program has given up its event, and can learn of its end only in other ways.
	Weakened bool
	// Detached says that it ends only when the program says so, which may be after any other operation.
	Detached bool

	// IsOnlyRecorded says that a graph keeps it for later launches, each of which touches its Buffers.
	IsOnlyRecorded bool
	Buffers        []Buffer

	// Task is set if it is a task.
	Task *Membership

	// after lists all operations that end before it starts, and afterDetached says that one of them is detached.
	after         []sym.Value
	afterDetached bool
}

// Use is storage that an operation touches.
type Use struct {
	Object *memory.Object
	Device sym.Value // nil for the host's copy
	constraint.ByteSet
	// Pattern and When are set for a queued kernel. When is the condition on its arguments under which it does so.
	Pattern constraint.Pattern
	When    sym.Value
	Write   bool
	// LifetimeOnly says that the operation only needs the storage to live, and Kept that its model says so.
	LifetimeOnly, Kept bool
	// Unmaps says that it removes the device's copy, which counts as a write.
	Unmaps bool
	// Counted says that it is a copy that a reference count decides on.
	Counted bool
	// Exclusive says that other threads are kept out, or that their updates are combined.
	Exclusive bool
	Hazard    model.Hazard
	Span      ir.Span
	Name      string
	// Died is set in a recorded operation whose storage has died.
	Died *event.PendingDeath
}

// Creation is an entry that an operation adds to a device's table.
type Creation struct {
	Object *memory.Object
	constraint.Interval
	Device sym.Value
	Site   event.Site
	// CopiesBack says that the entry is copied to the host when it goes.
	CopiesBack bool
}

// Inherit orders op after all that an enclosing operation comes after.
func (op *Operation) Inherit(outer *Operation) {
	op.after, op.afterDetached = outer.after, outer.afterDetached
}

// Follow orders op after an earlier operation, and after all that comes before that.
func (op *Operation) Follow(earlier *Operation) {
	op.afterDetached = op.afterDetached || earlier.Detached || earlier.afterDetached
	known := op.after
	op.after = slices.Concat(known, plist.Filter(plist.With(earlier.after, earlier.ID), func(id sym.Value) bool { return !slices.Contains(known, id) }))
}

// withoutEnded keeps a list of predecessors short. Those that have ended no longer matter.
func (s *State) withoutEnded(ids []sym.Value) []sym.Value {
	if len(ids) <= 2*event.MaxPending {
		return ids
	}
	return plist.Filter(ids, func(id sym.Value) bool {
		return s.Find(id) != nil || slices.ContainsFunc(s.Recorded, func(op *Operation) bool { return op.ID == id })
	})
}

// Follows reports whether op may be taken to start after an earlier operation has ended.
func (op *Operation) Follows(earlier *Operation) bool {
	return op.afterDetached || slices.Contains(op.after, earlier.ID)
}

// Touches reports whether op uses o.
func (op *Operation) Touches(o *memory.Object) bool {
	return slices.ContainsFunc(op.Uses, func(u Use) bool { return u.Object == o })
}

// DependsOn reports whether the extent of one of op's uses depends on a number.
func (op *Operation) DependsOn(number *sym.Atom) bool {
	return slices.ContainsFunc(op.Uses, func(u Use) bool { return u.Hi.Has(number) })
}

// AddUse adds a use to an operation that is being built, unless it is harmless or known.
func (w Work) AddUse(op *Operation, u Use) {
	known := slices.ContainsFunc(op.Uses, func(v Use) bool {
		return v.Object == u.Object && v.Device == u.Device && v.ByteSet == u.ByteSet && v.Write == u.Write && v.Counted == u.Counted && !v.LifetimeOnly &&
			(v.When == u.When || v.When == w.clock.One)
	})
	switch {
	case known || u.Hazard == model.Harmless || op.IsKernel && op.hasEnoughLike(u):
	case len(op.Uses) >= event.MaxBuffers:
		w.clock.Cut(event.BufferBound)
	default:
		op.Uses = append(op.Uses, u)
	}
}

// hasEnoughLike reports whether a kernel has so many uses of the same object and sort that one more tells
// little, as with the points of a stencil.
func (op *Operation) hasEnoughLike(u Use) bool {
	const enough = 6
	like := plist.Filter(op.Uses, func(v Use) bool { return v.Object == u.Object && v.Write == u.Write && v.Sparse == u.Sparse })
	return len(like) >= enough
}

// Conflict reports whether two uses can be shown to touch the same bytes of one copy, with a write
// among them and nothing to keep them apart.
func (w Work) Conflict(a, b Use) bool {
	switch {
	case a.Object != b.Object || a.LifetimeOnly || b.LifetimeOnly || !a.Write && !b.Write:
		return false
	case a.Counted && b.Counted || a.Exclusive && b.Exclusive:
		return false
	case (a.Device == nil) != (b.Device == nil) || w.path.Equal(a.Device, b.Device) != sym.Yes:
		return false
	}
	meet := a.Pattern.Coincides(b.Pattern) || !a.Is(sym.Havoc) && !b.Is(sym.Havoc) && w.path.Meets(a.ByteSet, b.ByteSet)
	return meet && w.MayHappen(a, b)
}

// MayHappen reports whether the conditions of some uses may hold together.
func (w Work) MayHappen(uses ...Use) bool {
	all := w.clock.One
	for _, u := range uses {
		if u.When != nil {
			all = sym.And(all, u.When)
		}
	}
	return all == w.clock.One || w.path.Feasible(all)
}

// Describe returns op as an event speaks of it, for one of its uses.
func (op *Operation) Describe(u Use) event.Operation {
	described := event.Operation{
		Name: op.Name, IsKernel: op.IsKernel, Span: op.Span, Function: op.Function, Buffer: u.Span, BufferName: u.Name,
		Writes: u.Write, Unmaps: u.Unmaps, Keeps: u.Kept, Hazard: u.Hazard, Directive: op.Directive, Wait: op.Wait,
	}
	described.Allocates = op.Allocates(u.Object)
	if op.API != nil {
		described.API = op.API.Title
	}
	return described
}

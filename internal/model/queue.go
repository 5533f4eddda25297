package model

// This file has the actions on queues, events and graphs.

// Create puts a new handle (a queue, an event or a graph) in Into. The conditions default to an
// in-order queue that neither blocks on the default queue nor records nor is synchronous.
type Create struct {
	Into                                       Expr
	OutOfOrder, Blocking, Records, Synchronous Expr
}

// Handles is Count handles stored from Pointer on, or the one handle Value.
type Handles struct{ Value, Pointer, Count Expr }

// Submit starts an operation. With no Queue nothing but After orders it. If the queue records
// (a graph, a captured stream, a command list, a persistent request), the operation is kept for
// each Launch instead.
type Submit struct {
	Queue Expr
	// At is the device or the process that it belongs to. Queues order only the work that may be at one place.
	At Expr
	// Task makes it a child of the current OpenMP task; After then lists depend objects.
	Task          bool
	Reads, Writes []Buffer
	// Space, ReadDevice and WriteDevice are as Access.Space and Access.Device.
	Space                   Space
	ReadDevice, WriteDevice Expr
	// Keeps lists pointers to storage that must live until it completes, and that others may still use.
	Keeps []Expr
	// Frees is a block that it ends.
	Frees Expr
	// With lists graphs whose recorded buffers it uses as its own.
	With []Handles
	// Staged says that the call may read pageable memory at once, ahead of the queue's earlier work.
	Staged bool
	// Runs is a closure or function that the operation calls, with Args.
	Runs Expr
	Args []Expr
	// Range makes that a kernel, with so many work-items in each dimension, and LocalRange so many in a
	// work-group. The first parameter that Args leaves out gets the work-item's index.
	Range, LocalRange []Expr
	// Groups stands in place of Range for a kernel that is a function, and counts its work-groups. Such a
	// kernel gets copies of its arguments, and cannot reach pageable memory. They are Args and the call's own
	// from number Rest on, as for a Callable, or else those whose addresses the table Packed holds.
	Groups []Expr
	Rest   int
	Packed Expr
	// Copies says that the one buffer which it writes gets the values of the one that it reads.
	Copies bool
	// After lists events that come first. Barrier orders it after, and before, all of its queue.
	After   []Handles
	Barrier bool
	// NewEvent is a place that gets a new event for the operation; a null address takes none.
	// Event is an existing event that stands for the operation from now on.
	NewEvent, Event Expr
	// Hazard applies to pinned and managed memory, Pageable to all other host memory.
	Hazard, Pageable Hazard
	// Hint is the argument to put into the API's WaitHint, in place of the usual one. An operand that is no
	// argument of the call says that there is no statement to suggest.
	Hint Expr
	// Blocks is a condition under which the call waits for the operation.
	Blocks Expr
	// OnlyIf is a condition without which it touches no buffer.
	OnlyIf Expr
	// Fails is a condition, usually on Result, under which nothing was queued.
	Fails Expr
}

// IsKernel reports whether what the operation runs is a kernel.
func (s Submit) IsKernel() bool { return s.Range != nil || s.Groups != nil }

// UsesStorage reports whether the operation is given any of the program's storage.
func (s Submit) UsesStorage() bool {
	return len(s.Reads)+len(s.Writes)+len(s.Keeps)+len(s.With) > 0 || s.Frees != nil
}

// Wait completes the work of a queue, of events or of the whole API, and all that is ordered
// before it. With At, it covers only the work that may be at that place.
type Wait struct {
	Queue, At Expr
	Events    *Handles
	// Resets replaces each of the events in an array that was made in sight, unless it is a graph.
	Resets Expr
	All    bool
}

// Weaken lowers the hazard of an event's operation to Likely, since completion can no longer be seen.
type Weaken struct{ Event Expr }

// Capture makes a queue record, or with Into ends that and puts the graph there.
type Capture struct{ Queue, Into Expr }

// Launch submits what each graph recorded to Queue, which may be nil. Event and At are as for Submit;
// with no Queue, each graph is the event of its own operations.
type Launch struct {
	Graphs           Handles
	Queue, Event, At Expr
}

// Reset drops what a graph recorded.
type Reset struct{ Graph Expr }

func (Create) isAction()  {}
func (Submit) isAction()  {}
func (Wait) isAction()    {}
func (Weaken) isAction()  {}
func (Capture) isAction() {}
func (Launch) isAction()  {}
func (Reset) isAction()   {}

package machine

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Scope is where the execution stands, and what encloses that place. All pointers may be nil.
type Scope struct {
	point.Point
	Variables *memory.Variables

	Loop    *Loop
	Summary *Summary
	Kernel  *Kernel
	Grid    Grid
	// WorkItem is set while a queued kernel runs. Such a kernel has no mappings, and so is no Kernel.
	WorkItem WorkItem
	// Launched is set too if it is a function that cannot reach pageable memory.
	Launched *Launch
	// Visit is the kernel or the transfer that is being executed.
	Visit *event.Offload
	// Operation is the asynchronous operation that is being built.
	Operation *pending.Operation
	// Deferred says that the host goes on without waiting for it, or for one around it.
	Deferred bool
	Task     *pending.Task
	Group    *pending.Group
	Team     *Team
	Exit     *Exit
	// SharedOut is the body whose outermost loop is divided among threads.
	SharedOut *flow.Graph
	// Destroying is the variable whose destructor is running at the end of its scope.
	Destroying *Destruction
	// WrapperStart is the memory at the start of the function, if that is a wrapper's method which maps.
	WrapperStart *memory.State
	// InModel says that a model's variables may hold pointers that memory does not.
	InModel bool
	// Modelled is the latest call that has a model.
	Modelled *Call
	// Exclusive says that other threads are kept out, or that their updates are combined.
	Exclusive bool
	// GuessedClass says that a virtual call on the way here went to one of several methods, for want of its object's class.
	GuessedClass bool
	// Quiet says that the execution is only a trial, of which nothing is logged.
	Quiet bool
}

// Restore goes back to a scope. It is meant for "defer m.Restore(m.Scope)".
func (s *Scope) Restore(saved Scope) { *s = saved }

// Leave is Restore for a construct after which the same instruction goes on to make symbols.
func (s *Scope) Leave(saved Scope) {
	saved.Point = s.Point
	*s = saved
}

// Varying returns the flags of a value that is computed anew each time that the code runs.
func (s *Scope) Varying() sym.Flags {
	if s.Summary != nil {
		return sym.Varying
	}
	return 0
}

// IsOnDevice reports whether a kernel of any sort is running.
func (s *Scope) IsOnDevice() bool { return s.Kernel != nil || s.WorkItem != nil }

// RunsInDeviceMemory reports whether a target region or a launched kernel is running, whose variables lie
// on the device.
func (s *Scope) RunsInDeviceMemory() bool { return s.Kernel != nil || s.Launched != nil }

// Launch is the call, made in Frame, that has launched a kernel.
type Launch struct {
	event.Call
	Frame *point.Frame
}

// Team is the host's threads in a parallel region.
type Team struct {
	// Start is the memory when it began, in Frame and inside Loop.
	Start *memory.State
	Frame *point.Frame
	Loop  *Loop
	// Alone says that just one of its threads runs the code.
	Alone bool
	// Tasks is the tasks that its barrier waits for.
	Tasks *pending.Group
	// CopiedBack holds the sections that each thread has mapped and copied back since the last barrier. It
	// decides what is logged, never what a path does.
	CopiedBack map[*memory.Object]pending.Creation
}

// TeamTasks returns the Tasks of the present team, or nil if there is none.
func (s *Scope) TeamTasks() *pending.Group {
	if s.Team == nil {
		return nil
	}
	return s.Team.Tasks
}

// Exit says why code runs after main has returned.
type Exit struct {
	Phase event.Phase
	Root  ir.Span
	// Object is the static object that is being destroyed, or nil.
	Object *memory.Object
}

// Destruction is a variable's destructor, called where the variable dies.
type Destruction struct {
	Variable *memory.Object
	At       ir.Span
}

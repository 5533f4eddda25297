package pending

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Queues is the queues of one API, as a program is built to use them.
type Queues struct {
	API *model.API
	// DefaultBlocks says that queue 0 and the blocking queues wait for each other.
	DefaultBlocks bool
}

// waitsFor reports whether work on one queue may wait for an earlier operation with no event to say so.
func (w Work) waitsFor(q Queues, queue sym.Value, earlier *Operation) bool {
	if queue == nil || earlier.Queue == nil {
		return false
	}
	if w.MayBeSame(queue, earlier.Queue) {
		return true
	}
	blocks := func(v sym.Value) bool { return w.Handle(v) == nil || w.Handle(v).Blocking }
	isDefault := func(v sym.Value) bool { return slices.Contains(w.path.Alternatives(v), w.clock.Zero) }
	return q.DefaultBlocks && (isDefault(queue) && blocks(earlier.Queue) || isDefault(earlier.Queue) && blocks(queue))
}

// Order puts op after the earlier work of its queue, and after some events.
func (w Work) Order(q Queues, op *Operation, after Events) {
	h := w.Handle(op.Queue)
	inOrder := h != nil && !h.OutOfOrder || h == nil && !q.API.OutOfOrder
	for _, earlier := range w.Operations {
		if w.standsIn(op.Queue, earlier) || earlier.API == q.API && (w.waitsFor(q, op.Queue, earlier) && (inOrder || op.Barrier || earlier.Barrier) || w.signals(after, earlier)) {
			op.Follow(earlier)
		}
	}
	op.after = w.withoutEnded(op.after)
}

// FollowQueue puts a task after the work of any API in its queue.
func (w Work) FollowQueue(task *Operation) {
	for _, earlier := range w.Operations {
		if w.standsIn(earlier.Queue, task) {
			task.Follow(earlier)
		}
	}
}

// standsIn reports whether op is a task that has a place in a queue, which may be nil.
func (w Work) standsIn(queue sym.Value, op *Operation) bool {
	return op.API == nil && op.Queue != nil && queue != nil && w.MayBeSame(queue, op.Queue)
}

// Wait is what a wait, at Span, covers of the work of its API.
type Wait struct {
	Span   ir.Span
	All    bool
	Queue  sym.Value // may be nil
	Events Events
	// Loop is set if the wait is in a pass of that loop which stands for all. It then also covers
	// what such a pass of another loop started.
	Loop *flow.Loop
}

// Wait completes what a wait covers, and tells the API's other operations that it missed them.
func (w Work) Wait(q Queues, wait Wait) {
	w.Complete(func(op *Operation) bool {
		return w.standsIn(wait.Queue, op) || op.API == q.API &&
			(wait.All || wait.Loop != nil && op.Loop != nil && op.Loop != wait.Loop || w.signals(wait.Events, op) || w.waitsFor(q, wait.Queue, op))
	})
	w.Operations = changed(w.Operations,
		func(op *Operation) bool { return op.API == q.API && len(op.Uses) > 0 },
		func(op *Operation) { op.MissedBy = wait.Span })
}

// Weaken is for the operations of an event whose completion the program can no longer ask for.
func (s *State) Weaken(e sym.Value) {
	s.Operations = changed(s.Operations, func(op *Operation) bool { return slices.Contains(op.Events, e) }, func(op *Operation) {
		op.Wait, op.Uses = "", plist.Changed(op.Uses, func(u *Use) { u.Hazard = min(u.Hazard, model.Likely) })
	})
}

// Records reports whether a queue, which may be nil, keeps its work for later launches.
func (s *State) Records(queue sym.Value) bool {
	h := s.Handle(queue)
	return h != nil && h.Records || slices.Contains(s.capturing, queue)
}

// IsSynchronous reports whether a queue, which may be nil, may run its work at once.
func (s *State) IsSynchronous(queue sym.Value) bool {
	h := s.Handle(queue)
	return h != nil && h.Synchronous
}

// Record keeps an operation for the launches of its queue.
func (w Work) Record(op *Operation) { w.Recorded = w.bounded(plist.With(w.Recorded, op)) }

// BeginCapture makes a queue record.
func (s *State) BeginCapture(queue sym.Value) { s.capturing = plist.With(s.capturing, queue) }

// EndCapture ends that, and returns a graph of what the queue recorded.
func (w Work) EndCapture(queue sym.Value) sym.Value {
	graph := w.NewHandle(Handle{Records: true})
	w.capturing = plist.Filter(w.capturing, func(q sym.Value) bool { return q != queue })
	w.Recorded = changed(w.Recorded, func(op *Operation) bool { return op.Queue == queue }, func(op *Operation) { op.Queue = graph })
	return graph
}

// Reset drops what a graph recorded.
func (w Work) Reset(graph sym.Value) {
	w.Recorded = plist.Filter(w.Recorded, func(op *Operation) bool { return !w.MayBeSame(op.Queue, graph) })
}

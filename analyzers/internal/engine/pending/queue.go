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

// mayBeAt reports whether an operation may belong to a device or a process, which is nil for any.
func (w Work) mayBeAt(op *Operation, place sym.Value) bool {
	return op.At == nil || place == nil || w.path.Equal(op.At, place) != sym.No
}

// waitsFor reports whether work on one queue, at a place, may wait for an earlier operation with no
// event to say so.
func (w Work) waitsFor(q Queues, queue, place sym.Value, earlier *Operation) bool {
	if queue == nil || earlier.Queue == nil || !w.mayBeAt(earlier, place) {
		return false
	}
	if isSynchronousQueue(queue) && q.API.NumberedQueues {
		return isSynchronousQueue(earlier.Queue)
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
	// The newest come first, since they follow most of the others.
	for _, earlier := range slices.Backward(w.Operations) {
		if slices.Contains(op.after, earlier.ID) {
			continue
		}
		if w.standsIn(op.Queue, earlier) || op.Queue != nil && w.sharesStream(q.API, op.Queue, earlier) ||
			earlier.API == q.API && (w.waitsFor(q, op.Queue, op.At, earlier) && (inOrder || op.Barrier || earlier.Barrier) || w.signals(after, earlier)) {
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
	Span      ir.Span
	All       bool
	Queue, At sym.Value // may be nil
	Events    Events
	// Loop is set if the wait is in a pass of that loop which stands for all. It then also covers
	// what such a pass of another loop started.
	Loop *flow.Loop
}

func (w Work) covers(q Queues, wait Wait, op *Operation) bool {
	if op.API != q.API {
		return w.standsIn(wait.Queue, op) || (wait.All || wait.Queue != nil) && w.sharesStream(q.API, wait.Queue, op)
	}
	return wait.All && w.mayBeAt(op, wait.At) || wait.Loop != nil && op.Loop != nil && op.Loop != wait.Loop || w.signals(wait.Events, op) || w.waitsFor(q, wait.Queue, wait.At, op)
}

// OrderAfter puts op after all that a wait would cover.
func (w Work) OrderAfter(q Queues, op *Operation, wait Wait) {
	for _, earlier := range slices.Backward(w.Operations) {
		if !slices.Contains(op.after, earlier.ID) && w.covers(q, wait, earlier) {
			op.Follow(earlier)
		}
	}
}

// Wait completes what a wait covers, and tells the API's other operations that it missed them.
func (w Work) Wait(q Queues, wait Wait) {
	before := w.Operations
	w.Complete(func(op *Operation) bool { return w.covers(q, wait, op) })
	if count := wait.Events.Count; count != nil {
		w.counted = &countedWait{count, plist.Filter(before, func(op *Operation) bool { return w.Find(op.ID) == nil })}
	}
	w.Operations = changed(w.Operations,
		func(op *Operation) bool { return op.API == q.API && len(op.Uses) > 0 },
		func(op *Operation) { op.MissedBy = wait.Span })
}

// Weaken lowers the hazard of an event's operations, once the program can no longer wait for that event.
func (s *State) Weaken(e sym.Value) {
	s.Operations = changed(s.Operations, func(op *Operation) bool { return slices.Contains(op.Events, e) }, func(op *Operation) {
		op.Weakened = true
		op.Wait, op.Uses = "", plist.Changed(op.Uses, func(u *Use) { u.Hazard = min(u.Hazard, model.Likely) })
	})
}

// IsSynchronous reports whether a queue, which may be nil, may run its work at once.
func (s *State) IsSynchronous(queue sym.Value) bool {
	h := s.Handle(queue)
	return h != nil && h.Synchronous
}

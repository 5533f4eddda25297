package pending

import (
	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file is about queues that a program names by numbers, as in OpenACC. Each is a stream of the GPU's
// API too, and what is synchronous goes through one more.

// firstNumbered is far from the constants that name default streams.
const firstNumbered = 1 << 20

// NumberedQueue returns the queue that has a number.
func NumberedQueue(number sym.Value) sym.Value { return number.Plus(firstNumbered) }

func isSynchronousQueue(queue sym.Value) bool {
	return queue != nil && queue.IsConst() && queue.Const == firstNumbered+ir.AsyncSync
}

// HasNumberedQueue reports whether op is in such a queue.
func (op *Operation) HasNumberedQueue() bool { return op.API != nil && op.API.NumberedQueues }

func shareStreams(a, b *model.API) bool {
	return a != nil && b != nil && (a.NumberedQueues && b.DefaultQueueBlocks || b.NumberedQueues && a.DefaultQueueBlocks)
}

// sharesStream reports whether an earlier operation of another API may be in a queue, or in any if that is nil.
// Programs rely on what is synchronous to wait for the default stream.
func (w Work) sharesStream(api *model.API, queue sym.Value, earlier *Operation) bool {
	if !shareStreams(api, earlier.API) || earlier.Queue == nil {
		return false
	}
	numbered, stream := queue, earlier.Queue
	if earlier.HasNumberedQueue() {
		numbered, stream = stream, numbered
	}
	switch h := w.Handle(stream); {
	case h != nil:
		return h.escaped || h.Shared
	case queue == nil:
		return true
	}
	return w.MayBeSame(numbered, stream) || stream == w.clock.Zero && isSynchronousQueue(numbered)
}

// ForgetDeviceUses drops the pending uses of some bytes of o on a device. Those bytes get new storage
// there, which no pending work has used.
func (w Work) ForgetDeviceUses(o *memory.Object, at constraint.Interval) {
	w.Operations = ReplaceUses(w.Operations, o, func(_ *Operation, u Use) *Use {
		if u.Device != nil && !w.path.Disjoint(u.Interval, at) {
			return nil
		}
		return &u
	})
}

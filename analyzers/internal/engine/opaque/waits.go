package opaque

import (
	"slices"
	"sync"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// handed is the arguments of a call out of sight, less those that are text.
type handed struct {
	args []machine.Argument
	// objects returns all that they lead to. It is lazy, since few calls need that.
	objects func() []*memory.Object
}

func (x *Calls) handed(s *machine.State, args []machine.Argument) handed {
	args = plist.Filter(args, func(arg machine.Argument) bool { return !isText(arg) })
	return handed{args, sync.OnceValue(func() (objects []*memory.Object) {
		for _, arg := range args {
			s.SearchReachable(arg.Value, func(o *memory.Object) { objects = append(objects, o) })
		}
		return objects
	})}
}

// mayUseQueues accounts for what a call out of sight may do to the libraries' queues and settings.
func (x *Calls) mayUseQueues(s *machine.State, given handed, at ir.Span) {
	if x.Launched == nil {
		x.mayWait(s, given, at)
		s.ForgetSettings()
	}
}

// mayWait accounts for the waits that a call out of sight may make with what it is given. With a
// library's handle it may wait for all of that handle's queue. With a queue or a buffer it may wait for
// work that stays on a device, but is not taken to finish a copy to or from the host: most such calls
// launch a kernel.
func (x *Calls) mayWait(s *machine.State, given handed, at ir.Span) {
	work := s.Pending()
	if x.Kernel != nil || !work.HasQueues() {
		return
	}
	var values []sym.Value
	for _, arg := range given.args {
		// A number that is 0 is not the default queue.
		if !arg.Value.IsConst() || IsHandleType(arg.Type) {
			values = append(values, arg.Value)
		}
	}
	objects := given.objects()
	for _, o := range objects {
		values = append(values, heldBy(s, o)...)
	}
	for _, o := range objects {
		if api := o.HoldsQueueOf; api != nil {
			queue := s.Read(o, x.Int(memory.QueueOffset), memory.PointerSize, false)
			work.Wait(pending.Queues{API: api, DefaultBlocks: api.DefaultQueueBlocks}, pending.Wait{Span: at, Queue: queue})
			x.clobber(s, o)
		}
	}
	for _, v := range values {
		work.Share(v)
	}
	work.AssumeAwaited(func(op *pending.Operation) bool {
		return slices.Contains(values, op.Queue) || slices.ContainsFunc(objects, func(o *memory.Object) bool {
			return op.Touches(o.Host()) && (o.IsCopy() || o.Kind != memory.Pageable)
		})
	})
}

// IsHandleType reports whether t, which may be nil, is a pointer to a struct that only a library knows.
func IsHandleType(t *ir.Type) bool {
	to := t.Pointee()
	return to != nil && to.Kind == ir.Struct && to.Size <= 0
}

// heldBy returns the handles that have been stored in o.
func heldBy(s *machine.State, o *memory.Object) (handles []sym.Value) {
	for _, held := range s.Content(o).Cells {
		if held.Kind == memory.Scalar && s.Pending().Handle(held.Value) != nil {
			handles = append(handles, held.Value)
		}
	}
	return handles
}

package opaque

import (
	"slices"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// mayAwaitEvents completes the operations that an unseen function of the user's may wait for: those whose
// events it can reach, and those whose event the program has given up.
func (x *Calls) mayAwaitEvents(s *machine.State, callee *ir.Callee, given handed) {
	if x.RunsInDeviceMemory() || len(s.Pending().Operations) == 0 {
		return
	}
	var values []sym.Value
	for _, arg := range given.args {
		values = append(values, s.Alternatives(arg.Value)...)
	}
	objects := given.objects()
	isReachable := func(e sym.Value) bool {
		return slices.Contains(values, e) || s.Pending().HasEscaped(e) || slices.ContainsFunc(objects, func(o *memory.Object) bool { return holdsEvent(s, o, e) })
	}
	// The callee is nil for a call through a pointer.
	canName := func(g *ir.Global) bool {
		return g != nil && !g.Internal && (callee == nil || !x.Flow.IsThirdParty(callee))
	}
	x.OtherThreadsMayWait(s)
	s.Pending().Complete(func(op *pending.Operation) bool {
		holder := op.EventHolder
		return op.Weakened || slices.ContainsFunc(op.Events, isReachable) ||
			holder != nil && (slices.Contains(objects, holder) || canName(holder.Global))
	})
}

func holdsEvent(s *machine.State, o *memory.Object, e sym.Value) bool {
	c := s.Content(o)
	return c != nil && slices.ContainsFunc(c.Cells, func(held memory.Cell) bool { return held.Kind == memory.Scalar && held.Value == e })
}

// OtherThreadsMayWait is for a call that may wait for other threads. In the body of a thread, the others
// may meanwhile have waited for the events that it keeps in static storage.
func (x *Calls) OtherThreadsMayWait(s *machine.State) {
	for in := x.Frame; in != nil; in = in.Caller {
		if mayStartThread(in.Function.Callee) {
			s.Pending().Complete(func(op *pending.Operation) bool { return op.EventHolder != nil && op.EventHolder.Class == event.Static })
		}
	}
}

// mayStartThread reports whether a function has the one parameter that POSIX and C11 give a thread's body.
func mayStartThread(f *ir.Callee) bool {
	return len(f.Params) == 1 && f.Params[0].Pointee() != nil && f.Params[0].Pointee().Kind == ir.Void
}

// Package opaque stands in for the calls that are not executed and have no model.
//
// It does all that such a call may do, in the form of lost knowledge. There are three sorts, from
// the least known to the best:
//
//	Unseen    a function of the user's with no body may read, write, map and free what it is given, and globals
//	System    a function of a system header may read and write all that its arguments lead to, and maps nothing
//	Skipped   a function that is in sight does no more than its text allows
package opaque

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/eval"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// Calls stands in for the calls of one entry.
type Calls struct {
	eval.Evaluator
	questions map[question]*sym.Atom
}

// NewCalls returns the stand-ins for the entry of an evaluator.
func NewCalls(x eval.Evaluator) *Calls { return &Calls{x, map[question]*sym.Atom{}} }

// Unseen is a call of a function of the user's that is not in sight, for some reason.
func (x *Calls) Unseen(s *machine.State, call *machine.Call, why *event.Loss) {
	given := x.handed(s, call.Args)
	x.mayAwaitEvents(s, call.Callee, given)
	x.mayUseQueues(s, given, call.Span)
	x.mayRead(given)
	x.Accesses.MayKeepAll(s, valuesOf(call.Args))
	x.Ledger.NoteUnseenCode()
	for _, arg := range given.args {
		x.ClobberIndirect(s, arg.Value)
		if !x.RunsInDeviceMemory() {
			x.Seeds.HandOver(s.Memory(), arg.Value)
			s.Escape(arg.Value, why)
		}
	}
	x.clobberArguments(s, call, why)
	isExpression := call.Callee != nil && call.Callee.ID == ir.UnknownFunction
	switch {
	case isExpression:
	case x.IsOnDevice():
		x.Miss(why)
	case why.Reason != event.NoBody || !x.Flow.IsThirdParty(call.Callee):
		// It may wait for the whole device.
		s.Pending().AssumeAwaited(func(op *pending.Operation) bool { return op.IsKernel })
		x.exposeGlobals(s, why)
	}
	x.runCallbacks(s, call, why)
	x.unknownResult(s, call, why, call.Callee != nil && !isExpression)
}

// isText reports whether an argument is a string or a stream, which leads to nothing else of the
// object that it is a member of.
func isText(arg machine.Argument) bool {
	record := flow.RecordAt(arg.Type)
	return record != nil && model.IsText(record)
}

// System is a call of a system function that has no model.
func (x *Calls) System(s *machine.State, call *machine.Call) {
	why, convention := call.Loss(event.NoModel), model.ConventionOf(call.Callee)
	given := x.handed(s, call.Args)
	x.mayRead(given)
	x.Accesses.MayUseAll(s, valuesOf(call.Args), ledger.Reads)
	if !model.IsStandard(call.Callee) && len(call.Args) > 0 {
		x.Accesses.MayKeepAll(s, valuesOf(call.Args))
		x.mayUseQueues(s, given, call.Span)
		x.lendBlocks(s, call, given)
		x.clobberPointees(s, call)
		x.keepsInDescriptor(s, call, why)
	}
	for i, arg := range call.Args {
		x.Accesses.MayFollow(s, arg.Value, why)
		o, _ := s.Resolve(arg.Value)
		switch record := flow.RecordAt(arg.Type); {
		case o == nil || isText(arg):
		case o.Function() != nil || record != nil && (record.Invoke != nil || len(record.Operators) > 0):
			x.callsBack(s, call, why)
		case convention == model.KeepsPointers && s.Content(o) != nil && i < len(call.Callee.Params):
			x.keeps(s, call, i, why)
		}
	}
	x.clobberArguments(s, call, why)
	if x.unknownResult(s, call, why, len(call.Args) > 0); call.Dest == nil && model.IsStatus(call.Result) {
		s.Result.Atom().Status = true
	}
}

// keeps lets the ith argument escape if a library may keep it: a pointer that a method is given, or the
// pointers in an object.
func (x *Calls) keeps(s *machine.State, call *machine.Call, i int, why *event.Loss) {
	arg, declared := call.Args[i], call.Callee.Params[i]
	isPlainPointer := declared.IsPointer() && !declared.Reference
	switch {
	case call.Callee.Method && i > 0 && isPlainPointer:
		s.Escape(arg.Value, why)
	case call.Callee.Method || !isPlainPointer:
		o, offset := s.Resolve(arg.Value)
		for _, target := range s.Pointees(o, constraint.Sized(offset, x.SizeOf(arg.Type.Pointee()))) {
			s.Escape(target.Address(), why)
			s.HavocNumbers(target, constraint.Interval{}, x.Varying())
		}
	}
}

// mayRead notes that a call may read all that it is given.
func (x *Calls) mayRead(given handed) {
	if x.Accesses.HasResults() {
		for _, o := range given.objects() {
			x.Accesses.MayRead(o)
		}
	}
}

func valuesOf(args []machine.Argument) []sym.Value {
	values := make([]sym.Value, len(args))
	for i, arg := range args {
		values[i] = arg.Value
	}
	return values
}

// lendBlocks is for a library that gets device blocks. It may keep them for later calls, as a descriptor or
// a texture does. It may also free one that it gets alone or puts in an object.
func (x *Calls) lendBlocks(s *machine.State, call *machine.Call, given handed) {
	if !x.Heap.HasBlocks || x.IsOnDevice() {
		return
	}
	for _, o := range given.objects() {
		if o.Tracked {
			o.OutOfSight, o.Adopted = true, o.Adopted || len(call.Args) == 1 || call.Callee.Method || call.Dest != nil
		}
	}
	for _, arg := range given.args {
		// Some libraries take a device's address as an integer.
		if o, _ := s.Resolve(arg.Value); o != nil && o.Tracked && !arg.Type.IsPointer() {
			x.clobber(s, o)
		}
	}
}

// keepsInDescriptor is for a library that hands out a handle and is given a device's copy. The handle
// may describe that storage, for later calls to write.
func (x *Calls) keepsInDescriptor(s *machine.State, call *machine.Call, why *event.Loss) {
	if !slices.ContainsFunc(call.Callee.Params, func(t *ir.Type) bool { return IsHandleType(t.Pointee()) }) {
		return
	}
	for _, arg := range call.Args {
		if o, _ := s.Resolve(arg.Value); o != nil && o.IsCopy() {
			s.Escape(arg.Value, why)
		}
	}
}

// callsBack stands in for a library that calls the user's code in a way that no model describes.
func (x *Calls) callsBack(s *machine.State, call *machine.Call, why *event.Loss) {
	for _, arg := range call.Args {
		if !isText(arg) {
			x.ClobberIndirect(s, arg.Value)
			s.Escape(arg.Value, why)
		}
	}
	if x.IsOnDevice() {
		x.Miss(why)
	}
	x.runCallbacks(s, call, why)
}

// runCallbacks gives up on the globals that the functions which a call may run out of sight can change.
func (x *Calls) runCallbacks(s *machine.State, call *machine.Call, why *event.Loss) {
	for _, f := range x.Callbacks(s, call) {
		if globals := x.changeableGlobals(s, []*ir.Function{f}); len(globals) > 0 && x.Kernel == nil {
			x.Skipped(s, &machine.Call{Result: &ir.Type{Kind: ir.Void}, Span: call.Span}, why, []*ir.Function{f})
		}
	}
}

func (x *Calls) exposeGlobals(s *machine.State, why *event.Loss) {
	s.ExposeGlobals(why, func(o *memory.Object) {
		c := s.Content(o)
		if c.Escaped == nil || len(c.Cells) != 1 || c.Cells[0].Kind != memory.Unknown || device.UsageOf(c).IsTracked() {
			x.mayWait(s, x.handed(s, []machine.Argument{{Value: o.Address()}}), why.At)
			s.Escape(o.Address(), why)
			s.Havoc(o, constraint.Interval{}, sym.Havoc, why)
		}
	})
}

package survey

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// maxPlaces bounds the places that one argument may lead to. More escape.
const maxPlaces = 8

// call notes what a call does, and returns its result.
func (f *frame) call(call *ir.Call) (result Value) {
	args := make([]Value, len(call.Args))
	for i, arg := range call.Args {
		if mayBeAddress(arg.Type) {
			args[i] = f.value(arg.Value)
		}
	}
	var dest Value
	if call.Dest != nil && call.Callee != nil && !call.Callee.Result.IsScalar() {
		dest = f.value(call.Dest)
	}
	if call.Callee == nil {
		return f.callUnseen(call, args)
	}
	if m := f.flow.Model(call.Callee); m != nil {
		return f.callModel(call, m, args, dest)
	}
	targets := f.targets(call)
	if len(targets) == 0 {
		return f.callUnseen(call, args)
	}
	for _, target := range targets {
		result = result.or(f.callBody(target, call, args, dest))
	}
	return result
}

type callKind struct {
	callee  *ir.Callee
	virtual bool
}

// targets returns the functions in sight that a call may run.
func (f *frame) targets(call *ir.Call) []*ir.Function {
	kind := callKind{call.Callee, call.Virtual}
	targets, known := f.callable[kind]
	if known {
		return targets
	}
	add := func(callee *ir.Callee) {
		if g := f.program.Functions[callee.ID]; g != nil && !slices.Contains(targets, g) {
			targets = append(targets, g)
		}
	}
	if add(call.Callee); call.Virtual || !call.Callee.Method {
		for _, other := range f.flow.Overriders(call.Callee) {
			add(other)
		}
	}
	f.callable[kind] = targets
	return targets
}

func (f *frame) callBody(g *ir.Function, call *ir.Call, args []Value, dest Value) Value {
	if g.HidesDeviceCode {
		f.hide(g, call, args)
	}
	var room [6]Value
	passed := append(room[:0], make([]Value, len(g.Params)+1)...)
	for i, arg := range args {
		switch {
		case i >= len(g.Params) || len(arg) > maxPlaces:
			f.use(arg, Use{Action: Escape, Span: &call.Span})
		case f.isFollowed(g.Params[i].Type):
			passed[i] = arg
		}
	}
	if g.Result != nil && f.isFollowed(g.Result.Type) {
		passed[len(g.Params)] = dest
	}
	callee := f.activate(g, passed, f, call)
	if callee == nil {
		for _, arg := range passed {
			f.use(arg, Use{Action: Escape, Span: &call.Span})
		}
		return f.unknownResult(g.Callee)
	}
	f.add(Step{Callee: callee, Call: call})
	return callee.result
}

// hide notes that a function has other text on a device, which may do anything with what it is given.
func (f *frame) hide(g *ir.Function, call *ir.Call, args []Value) {
	for i, arg := range args {
		if f.use(arg, Use{Action: Escape, Span: &call.Span}); i < len(g.Params) && flow.RecordAt(g.Params[i].Type) != nil {
			f.Handed[flow.RecordAt(g.Params[i].Type).ID] = true
		}
	}
}

// callUnseen stands in for a function with no body and no model. The C++ library maps nothing, but
// a C function of the system's may be another offloading API's.
func (f *frame) callUnseen(call *ir.Call, args []Value) Value {
	callee := call.Callee
	isLibrary := callee != nil && callee.System
	for i, arg := range args {
		declared := call.Args[i].Type
		if callee != nil && i < len(callee.Params) {
			declared = callee.Params[i]
		}
		record := flow.RecordAt(call.Args[i].Type)
		if record != nil && record.Invoke != nil {
			f.callClosure(record.Invoke, call, arg)
		} else if record != nil && !isLibrary && callee != nil && callee.ID != ir.UnknownFunction {
			f.Handed[record.ID] = true
		}
		u := Use{Action: accessBy(f.isOnDevice(), false), Span: &call.Args[i].Span, Addr: call.Args[i].Value, Traits: Uncertain | Many}
		if declared.IsPointer() && !declared.Elem.IsReadOnly() {
			u.Action |= accessBy(f.isOnDevice(), true)
		}
		if f.kernel() == nil && (!isLibrary || mayKeep(callee, declared)) {
			u.Action |= Escape
		}
		f.use(arg, u)
	}
	return f.unknownResult(callee)
}

// mayKeep reports whether a system function may do more with an argument than read and write it:
// keep it, return it, or move the pointers in it.
func mayKeep(callee *ir.Callee, declared *ir.Type) bool {
	switch held := cmp.Or(declared.Pointee(), declared); {
	case callee.Method && model.ConventionOf(callee) == model.KeepsNothing:
		return false
	case held.Record != nil:
		return !held.Const || !callee.Result.IsScalar() || callee.Result.IsPointer()
	default:
		return declared.IsPointer() && (!declared.Reference || held.IsPointer())
	}
}

// callClosure runs a closure that a library is given, with arguments of the library's.
func (f *frame) callClosure(invoke *ir.Callee, call *ir.Call, closure Value) {
	if g := f.program.Functions[invoke.ID]; g != nil {
		args := slices.Repeat([]Value{f.unknown()}, len(g.Params))
		args[0] = closure
		f.callBody(g, call, args, nil)
	}
}

func (f *frame) unknownResult(callee *ir.Callee) Value {
	if callee == nil || callee.Result.IsPointer() {
		return f.unknown()
	}
	return nil
}

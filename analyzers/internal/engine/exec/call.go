package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func (x *Interpreter) call(s *machine.State, instr *ir.Call) []*machine.State {
	defer x.Restore(x.Scope)
	call := &machine.Call{Callee: instr.Callee, Builds: instr.Builds, Span: instr.Span, Args: make([]machine.Argument, len(instr.Args))}
	for i, arg := range instr.Args {
		call.Args[i] = machine.Argument{Value: x.Eval(s, arg.Value), Type: arg.Type, Span: arg.Span, Expr: arg.Value}
	}
	var dest sym.Value
	if instr.Dest != nil {
		dest = x.Eval(s, instr.Dest)
	}
	if instr.Callee == nil {
		return x.forEachObject(s, x.Eval(s, instr.Target), func(s *machine.State, target sym.Value) []*machine.State {
			return x.callTarget(s, instr, *call, target, dest)
		})
	}
	if !instr.Callee.Method || len(call.Args) == 0 {
		return x.callTarget(s, instr, *call, nil, dest)
	}
	return x.forEachObject(s, call.Args[0].Value, func(s *machine.State, this sym.Value) []*machine.State {
		return x.callTarget(s, instr, call.On(this), nil, dest)
	})
}

// callTarget makes a call, of a target if that is not nil, and stores its result at dest if that is not.
func (x *Interpreter) callTarget(s *machine.State, instr *ir.Call, prepared machine.Call, target, dest sym.Value) []*machine.State {
	call := &prepared
	candidates := x.dispatch(s, instr, call, target)
	if call.Result = resultType(instr, call.Callee); !call.Result.IsScalar() {
		call.Dest = dest
	}
	static := x.noteLifetime(s, call)
	ends := x.invokeAny(s, call, candidates)
	if static != nil {
		x.Library.Constructed(static)
	}
	for _, s := range ends {
		if result := s.Result; dest != nil && call.Dest == nil && !s.Thrown {
			if result == nil {
				result = x.Unknown(call.Result)
			}
			x.Data.Store(s, dest, result, call.Result, machine.Origin{Span: instr.Span, Addr: instr.Dest})
		}
		s.Result = nil
	}
	return ends
}

func resultType(call *ir.Call, callee *ir.Callee) *ir.Type {
	if addr, ok := call.Dest.(*ir.LocalAddr); ok && (addr.Local.Register || callee == nil || callee.Result == nil) {
		return addr.Local.Type
	}
	if callee != nil && callee.Result != nil {
		return callee.Result
	}
	return &ir.Type{Kind: ir.Opaque, Size: ir.UnknownSize}
}

// noteLifetime looks at constructors and destructors, and returns the static object that a call builds.
func (x *Interpreter) noteLifetime(s *machine.State, call *machine.Call) *memory.Object {
	if call.Callee == nil || !call.Callee.Method || len(call.Args) == 0 {
		return nil
	}
	switch o, _ := s.Resolve(call.Args[0].Value); {
	case o == nil:
	case o.IsAutomatic() && x.Destroying == nil && call.Callee.IsDestructor():
		x.Destroying = &machine.Destruction{Variable: o, At: call.Span}
	case o.Class == event.Static && x.Exit != nil && x.Exit.Object == nil && call.Callee.IsDestructor():
		x.Exit = &machine.Exit{Phase: event.StaticDestructor, Root: o.Born, Object: o}
	case o.Class == event.Static && call.Callee.IsConstructor():
		return o
	}
	return nil
}

// Invoke runs a callee by its model, by its body, or as one that is out of sight.
func (x *Interpreter) Invoke(s *machine.State, call *machine.Call) []*machine.State {
	if call.Callee == nil {
		if !awaitsUnrolling(x.Loop) {
			x.Opaque.Unseen(s, call, x.loseSight(s, call, event.IndirectCall))
		}
		return []*machine.State{s}
	}
	if f := x.Flow.Model(call.Callee); f != nil {
		return x.Library.Call(s, call, f)
	}
	switch f := x.Program.Functions[call.Callee.ID]; {
	case f == nil && call.Callee.System:
		if ends := x.followSystem(s, call); len(ends) > 0 {
			return ends
		}
		x.CallUnmodelled(s, call)
	case f == nil && call.Callee.ID == ir.UnknownFunction:
		x.Opaque.Unseen(s, call, &event.Loss{Reason: event.Unsupported, At: call.Span, Function: "this kind of expression"})
	case f == nil:
		x.Opaque.Unseen(s, call, x.loseSight(s, call, event.NoBody))
	case f.HidesDeviceCode && x.RunsInDeviceMemory():
		x.Opaque.Unseen(s, call, &event.Loss{Reason: event.Unsupported, At: f.Span, Function: "code that is compiled only for the device"})
	case x.onlyComputes(s, f, call):
		x.Opaque.Computes(s, call)
	case x.buildsOtherInstance(s, f, call):
		return nil
	case x.stepOver(s, f, call):
	default:
		reason := x.budget.refusal(f)
		if reason == event.NoLoss {
			return x.follow(s, f, call)
		}
		if x.budget.isWorthReporting(f, reason, func() bool { return x.Opaque.ReachesTracked(s, call, f) }) {
			x.budget.report(f, reason)
		}
		x.Skip(s, call, call.Loss(reason), call.Callee)
	}
	return []*machine.State{s}
}

// CallUnmodelled stands in for a system function of which nothing is known.
func (x *Interpreter) CallUnmodelled(s *machine.State, call *machine.Call) {
	x.loseSight(s, call, event.NoModel)
	x.Opaque.System(s, call)
}

// loseSight returns the loss of a call that goes out of sight, and blames on it the callbacks that
// it may run there.
func (x *Interpreter) loseSight(s *machine.State, call *machine.Call, reason event.LossReason) *event.Loss {
	why := call.Loss(reason)
	for _, f := range x.Opaque.Callbacks(s, call) {
		x.budget.noteSkipped(f, why)
	}
	return why
}

// Skip stands in for a call of any one of some functions, which are not followed.
func (x *Interpreter) Skip(s *machine.State, call *machine.Call, why *event.Loss, callees ...*ir.Callee) {
	var functions []*ir.Function
	for _, callee := range callees {
		if f := x.Program.Functions[callee.ID]; f != nil {
			functions = append(functions, f)
		}
	}
	if slices.ContainsFunc(call.Args, func(arg machine.Argument) bool { return arg.Type != nil && isCallable(arg.Type) }) && len(functions) > 0 {
		functions = append(functions, x.Opaque.Callbacks(s, call)...)
	}
	for _, f := range functions {
		x.budget.noteSkipped(f, why)
		if x.Flow.Traits(f)&flow.Waits != 0 {
			s.Pending().Operations, s.Pending().Recorded = nil, nil
		}
	}
	switch {
	case len(functions) == 0 || len(callees) > 1 && x.Program.Main == nil:
		x.Opaque.Unseen(s, call, why)
	default:
		x.Opaque.Skipped(s, call, why, functions)
	}
}

// Enter executes a function's body, whatever it costs.
func (x *Interpreter) Enter(s *machine.State, f *ir.Function, call *machine.Call) []*machine.State {
	context := x.Nested()
	defer x.Restore(x.Scope)
	x.Point.Enter(f, call.Span, context)
	if f.Callee.Method && len(call.Args) > 0 {
		x.Frame.Receiver = call.Args[0].Expr
	}
	x.Variables, x.InModel = x.Heap.Activate(f, x.Frame.Caller.Activations(f)), false
	x.budget.noteEntered(f)
	x.NoteFunctionStart(s, f)
	bind := func(param *ir.Local, v sym.Value) {
		o := x.Variables.Local(param)
		if o.Class = event.Parameter; v == nil {
			v = x.Unknown(param.Type)
		}
		x.Storage.BeginScalar(s, o, v)
	}
	for i, param := range f.Params {
		if i < len(call.Args) {
			bind(param, call.Args[i].Value)
		} else {
			bind(param, nil)
		}
	}
	for _, extra := range call.Args[min(len(f.Params), len(call.Args)):] {
		if t := extra.Type.Pointee(); t == nil || t.Size != 1 {
			s.Escape(extra.Value, &event.Loss{Reason: event.Unsupported, At: call.Span, Function: "a variable argument list"})
		}
	}
	if f.Result != nil {
		bind(f.Result, call.Dest)
	}
	if x.Frame.Caller == nil {
		x.assumeGuards(s)
	}
	return x.runGraph(f.Body, s)
}

func (x *Interpreter) assumeGuards(s *machine.State) {
	for _, guard := range x.Entry.Guards {
		cond := sym.Truth(x.Probe(s, guard.Cond))
		if !guard.Holds {
			cond = sym.Not(cond)
		}
		if s.Facts.Decide(cond) == sym.Unknown {
			s.Assume(cond)
		}
	}
}

// leaveFunction ends the parameters, and reports whether the path goes on.
func (x *Interpreter) leaveFunction(s *machine.State, exit *ir.Return) bool {
	x.NoteReturn(s, exit)
	x.Frame.Ending = exit
	for _, o := range x.Variables.Objects() {
		if o != nil && s.HasOwn(o) {
			x.Storage.End(s, o, effect.Death{At: exit.Span, Automatic: true})
		}
	}
	failing := x.Frame.Caller == nil && x.Frame.IsFailing()
	x.Frame.Ending = nil
	return !failing
}

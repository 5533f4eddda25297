package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/ir"
)

// followSystem executes the body of a system function, and returns the paths on which it returns.
// With none it leaves s as it was. The steps come out of a budget of their own, so that a
// library's layers never crowd out the user's code.
func (x *Interpreter) followSystem(s *machine.State, call *machine.Call) []*machine.State {
	isNested := x.Frame != nil && x.Frame.Function.Callee.System
	if !x.Flow.FollowsSystem(call.Callee) || !x.MayNest() || !isNested && (isSpent(x.Machine) || x.systemSteps > x.Entry.Budget) {
		return nil
	}
	names := make([]string, len(call.Args))
	for i, arg := range call.Args {
		names[i] = ir.Spell(arg.Expr)
	}
	f := x.Flow.SystemBodyAt(call.Callee, x.FunctionName(), call.Span, names)
	if x.Frame.IsRunning(f) {
		return nil
	}
	// The caller has no way out for an exception from a system function.
	run := func() []*machine.State { return machine.Returned(x.Enter(s.Fork(), f, call)) }
	if isNested {
		return run()
	}
	defer func(steps int) { x.systemSteps, x.Steps = x.systemSteps+x.Steps-steps, steps }(x.Steps)
	if x.Flow.SystemMayFree(call.Callee) && x.freesOnSomePaths(s, run) {
		return nil
	}
	ends := run()
	x.nameAfterObject(ends, call)
	return ends
}

// freesOnSomePaths tries a call, and reports whether it is unclear if storage that a device uses
// outlives it. An assignment replaces a block if the sizes differ, and a handle frees one if it is the
// last. The user knows what holds there, and so such a path is no evidence of a fault.
func (x *Interpreter) freesOnSomePaths(s *machine.State, run func() []*machine.State) bool {
	isInUse := func(s *machine.State, o *memory.Object) bool {
		return s.Devices().Usage(o).IsTracked() || s.Pending().Touches(o)
	}
	var inUse []*memory.Object
	s.EachObject(func(o *memory.Object, _ *memory.Content) {
		if isInUse(s, o) {
			inUse = append(inUse, o)
		}
	})
	if len(inUse) == 0 {
		return false
	}
	defer func(quiet bool) { x.Quiet = quiet }(x.Quiet)
	x.Quiet = true
	ends := run()
	return slices.ContainsFunc(inUse, func(o *memory.Object) bool {
		allFree, allKeep := true, true
		for _, end := range ends {
			c := end.Content(o)
			allFree = allFree && (c == nil || c.Exists != nil && !end.Feasible(c.Exists))
			allKeep = allKeep && c != nil && c.Exists == s.Content(o).Exists && isInUse(end, o)
		}
		return !allFree && !allKeep
	})
}

// nameAfterObject gives the block that a method's result leads to the object's name, if it has none.
func (x *Interpreter) nameAfterObject(ends []*machine.State, call *machine.Call) {
	for _, s := range ends {
		if s.Result == nil || !call.Callee.Method || !call.Result.IsPointer() {
			continue
		}
		if o, _ := s.Resolve(s.Result); o != nil && o.Name == "" {
			x.Heap.NameAfter(o.Atom, call.Args[0].Expr)
		}
	}
}

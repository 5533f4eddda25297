package exec

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A large application spends most of its instructions on input, set-up and host work. Once an entry
// has run for long, it steps over such calls, and later over those that launch kernels too, which are
// then run as entries of their own. What they may change becomes unknown, and the classes make up for
// much of that. A call that may meet a stale host copy or pending work is always followed.

const (
	// An entry has run for long after its budget divided by entryShare, and main after its budget divided by
	// mainShare.
	entryShare, mainShare = 32, 4
	// A call that takes at least this many steps is long.
	longCall = 200
	// A function of one block and fewer instructions than this is never long, whatever its loads have cost.
	shortCall = 8
)

// stepOver stands in for a call if that is due, and reports whether it was.
func (x *Interpreter) stepOver(s *machine.State, f *ir.Function, call *machine.Call) bool {
	long, traits := x.Entry.Budget/mainShare, x.Flow.Traits(f)
	if x.Entry.Open != nil {
		long = x.Entry.Budget / entryShare
	}
	if traits&(flow.Launches|flow.Waits) != 0 {
		long *= 2
	}
	if x.Steps < long || isSpent(x.Machine) || x.Census == nil || x.Kernel != nil || x.Operation != nil || x.Frame.IsRunning(f) ||
		!x.budget.IsLong(x.Flow, f) || x.isShortWrapperMethod(f) || isStatusCheck(call) ||
		traits&flow.Waits != 0 && len(s.Pending().Operations) > 0 || x.Opaque.ReachesUnsettled(s, call, f) {
		return false
	}
	if !x.Quiet && (traits&flow.Offloads != 0 || x.Census.TouchesDeviceData(f)) {
		x.Journal.Cutoff(x.Frame.Function, event.LongRunBound)
		x.budget.CutOff[f] = x.budget.CutOff[f] || traits&flow.Offloads != 0
	}
	x.Skip(s, call, call.Loss(event.SteppedOver), call.Callee)
	return true
}

// IsLong reports whether a call of f has taken many steps or, if there has been none, is likely to.
func (p *Progress) IsLong(described *flow.Program, f *ir.Function) bool {
	isAccessor := len(f.Body.Blocks) == 1 && described.Size(f) < shortCall
	return !isAccessor && cmp.Or(p.costs[f], described.Size(f)) >= longCall
}

// isShortWrapperMethod reports whether f keeps the storage of a container on a device. To step over it
// would lose just what the kernels need.
func (x *Interpreter) isShortWrapperMethod(f *ir.Function) bool {
	return x.Flow.Traits(f)&flow.Offloads != 0 && x.IsWrappersMethod(f) && x.Flow.Size(f) < 4*longCall
}

// isStatusCheck reports whether a function is given the status of a library's call, and may turn it into its own result.
// To step over it would make the path on which that call failed look like any other.
func isStatusCheck(call *machine.Call) bool {
	return call.Result.IsNumber() && slices.ContainsFunc(call.Args, machine.Argument.IsStatus)
}

package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/plist"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file saves steps in launched kernels: it repeats earlier launches, and skips calls that only compute.

// kernelRun is what is kept of a launch, beside its changes to memory. The accesses are settled anew in
// each launch, so it does not matter what is pending or stale by then.
type kernelRun struct {
	start    *constraint.Branch
	accesses []machine.Access
	gap      event.Loss
}

// followKernel is follow for the kernel of a launch.
func (x *Interpreter) followKernel(s *machine.State, f *ir.Function, call *machine.Call) []*machine.State {
	var scope reuseScope
	for i := 0; i < len(x.WorkItem) && i < len(scope.workItem); i++ {
		scope.workItem[i] = x.WorkItem[i]
	}
	for _, earlier := range slices.Backward(x.outcomes[f]) {
		if earlier.scope != scope {
			continue
		}
		if ends, ok := x.repeat(s, earlier, call); ok {
			x.Summary.Start, x.Summary.Accesses = earlier.kernel.start, earlier.kernel.accesses
			if earlier.kernel.gap.Reason != event.NoLoss {
				x.Miss(&earlier.kernel.gap)
			}
			return ends
		}
	}
	o := &outcome{args: call.Args, before: s.Fork(), scope: scope, firstAtom: x.Now()}
	wasChecked := x.Visit != nil && x.Visit.Checked()
	ends := x.record(o, func() []*machine.State { return x.Enter(s, f, call) })
	outlives := func(end *machine.State) bool { return memory.Outlives(o.before.Memory(), end.Memory()) }
	if wasChecked && !x.IsRehearsal() && !isSpent(x.Machine) && !o.dependencies.Incomplete && !slices.ContainsFunc(ends, outlives) {
		o.kernel = &kernelRun{x.Summary.Start, slices.Clip(x.Summary.Accesses), x.Visit.Gap}
		x.outcomes[f] = plist.Newest(append(x.outcomes[f], o), maxOutcomes)
	}
	return ends
}

// onlyComputes reports whether a call in a kernel is long, and reaches nothing but the thread's own
// variables. Rounds of a hash are such calls. To skip one loses only numbers.
func (x *Interpreter) onlyComputes(s *machine.State, f *ir.Function, call *machine.Call) bool {
	if x.Launched == nil || x.Frame == x.Launched.Frame || !x.budget.IsLong(x.Flow, f) || x.Flow.NamesStorage(f) {
		return false
	}
	own := true
	for _, arg := range call.Args {
		own = own && (arg.Value.Base() != nil || !arg.Type.IsPointer())
		s.EachReachable(arg.Value, func(o *memory.Object) {
			own = own && (o.Kind == memory.GroupShared && !o.Type.MayHoldPointers() ||
				s.Devices().Usage(o).DeclaredOnDevice && len(s.Pointees(o, constraint.Interval{})) == 0 && !s.HasUnknownBytes(o, x.Zero))
		})
	}
	return own
}

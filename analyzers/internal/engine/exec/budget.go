package exec

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// budget decides which calls one entry can afford to follow. All paths draw on it, but it never
// decides what a call does.
type budget struct {
	*Progress
	m *machine.Machine
}

func newBudget(m *machine.Machine, progress *Progress) budget {
	return budget{progress, m}
}

func isSpent(m *machine.Machine) bool     { return m.Steps > m.Entry.Budget }
func isHalfSpent(m *machine.Machine) bool { return m.Steps > m.Entry.Budget/2 }

func (b *budget) offloads(f *ir.Function) bool { return b.m.Flow.Traits(f)&flow.Offloads != 0 }

// refusal returns why a call of f is not to be followed, or NoLoss.
func (b *budget) refusal(f *ir.Function) event.LossReason {
	switch {
	case b.isRecursive(f):
		return event.Recursion
	case b.m.Frame.Depth >= b.Depth:
		return event.DepthLimit
	case isSpent(b.m) && (b.offloads(f) || len(f.Body.Blocks) > 1):
		return event.StepLimit
	}
	return event.NoLoss
}

// maxNested is the most activations of a function that runs a callback.
const maxNested = 4

// isRecursive reports whether a call of f is recursion. It is none if f runs a callback which uses f
// again, as with one timer inside another.
func (b *budget) isRecursive(f *ir.Function) bool {
	running := b.m.Frame.Activations(f)
	return running > 0 && (running >= maxNested || b.m.Frame.Function == f || !slices.ContainsFunc(f.Callee.Params, isCallable))
}

func isCallable(t *ir.Type) bool {
	record := flow.RecordAt(t)
	return record != nil && (record.Invoke != nil || record.Name == "std::function") || t.IsPointer() && t.Elem != nil && t.Elem.Kind == ir.Func
}

// isWorthReporting reports whether a call that a bound refuses may have shown a fault. What else
// is lost with it shows where a kernel or a transfer needs it.
func (b *budget) isWorthReporting(f *ir.Function, reason event.LossReason, reachesTracked func() bool) bool {
	if b.offloads(f) {
		return true
	}
	in, bound := b.cutoff(f, reason)
	return !b.m.Quiet && !b.m.Journal.HasCutoff(in, bound) && reachesTracked()
}

// cutoff names the function that is recursive, or else the one in which the execution ran out.
func (b *budget) cutoff(f *ir.Function, reason event.LossReason) (*ir.Function, event.Bound) {
	switch reason {
	case event.Recursion:
		return f, event.RecursionBound
	case event.DepthLimit:
		return b.m.Frame.Function, event.DepthBound
	default:
		return b.m.Frame.Function, event.StepBound
	}
}

func (b *budget) report(f *ir.Function, reason event.LossReason) {
	b.m.Journal.Cutoff(b.cutoff(f, reason))
	if (reason == event.StepLimit || reason == event.DepthLimit) && b.offloads(f) {
		b.CutOff[f] = true
	}
}

func (b *budget) noteSkipped(f *ir.Function, why *event.Loss) {
	if b.offloads(f) && b.Skipped[f] == nil && !b.m.IsRehearsal() {
		b.Skipped[f] = why
	}
}

func (b *budget) noteEntered(f *ir.Function) {
	if !b.m.Quiet && b.m.Kernel == nil {
		b.Reached[f] = true
	}
}

// MayNest reports whether one more call is within the limit on depth.
func (x *Interpreter) MayNest() bool { return x.Frame.Depth < x.budget.Depth }

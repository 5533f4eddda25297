package exec

import (
	"maps"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// A function is no longer followed once it has been costly both in all and on average. By then it
// has been seen in several states, and would crowd out the rest. It is then taken to do at most
// what it was seen to do on the same path.
const (
	costlyHostCode = 5_000
	costlyKernels  = 8_000
	costlyPerCall  = 250
	// Steps count so many times over once half of an entry's budget is gone.
	thrift = 8
	// So many calls are followed first, or more while none has reached a device.
	leastCalls, leastIdleCalls = 2, 3
)

// budget decides which calls one entry can afford to follow. All paths draw on it, but it never
// decides what a call does.
type budget struct {
	*Progress
	m *machine.Machine
	// visits counts this entry's calls of each function.
	visits map[*ir.Function]visits
	// mapped holds the directives that have put data on a device.
	mapped map[*ir.Directive]bool
}

// cost is what all calls of a function have taken.
type cost struct {
	calls, steps int
	// reshapes says that some call had a machine.Behaviour that does.
	reshapes bool
}

// visits counts calls, and those of them that launched a kernel.
type visits struct{ all, launching int }

func newBudget(m *machine.Machine, progress *Progress) budget {
	return budget{progress, m, map[*ir.Function]visits{}, map[*ir.Directive]bool{}}
}

func isSpent(m *machine.Machine) bool     { return m.Steps > m.Entry.Budget }
func isHalfSpent(m *machine.Machine) bool { return m.Steps > m.Entry.Budget/2 }

func (b *budget) offloads(f *ir.Function) bool { return b.m.Flow.Traits(f)&flow.Offloads != 0 }

// refusal returns why a call of f is not to be followed, or NoLoss.
func (b *budget) refusal(f *ir.Function) event.LossReason {
	switch {
	case b.m.Frame.IsRunning(f):
		return event.Recursion
	case b.m.Frame.Depth >= b.Depth:
		return event.DepthLimit
	case isSpent(b.m) && (b.offloads(f) || len(f.Body.Blocks) > 1):
		return event.StepLimit
	case b.isCostly(f):
		return event.CostLimit
	}
	return event.NoLoss
}

func (b *budget) isCostly(f *ir.Function) bool {
	c, seen := b.costs[f], b.visits[f]
	if c == nil || c.steps <= c.calls*costlyPerCall {
		return false
	}
	steps := float64(c.steps) / b.CostScale
	if isHalfSpent(b.m) {
		steps *= thrift
	}
	enough := b.m.Entry.Open != nil && (seen.all > 0 || b.m.Program.Main != nil)
	if !b.offloads(f) {
		return steps > costlyHostCode && (enough || seen.all >= leastCalls)
	}
	return steps > costlyKernels && (enough || seen.launching >= leastCalls || seen.all >= leastIdleCalls || c.reshapes && seen.all >= leastCalls)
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

// cutoff names the function that is costly or recursive, or else the one in which the execution ran out.
func (b *budget) cutoff(f *ir.Function, reason event.LossReason) (*ir.Function, event.Bound) {
	switch reason {
	case event.CostLimit:
		return f, event.CostBound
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

// measure executes a call, and notes what it cost and did.
func (b *budget) measure(s *machine.State, f *ir.Function, call *machine.Call, enter func(*machine.State, *ir.Function, *machine.Call) []*machine.State) []*machine.State {
	before, steps, launches := *s, b.m.Steps, b.m.Entry.Launches
	ends := enter(s, f, call)
	steps = b.m.Steps - steps
	c, seen := b.costs[f], b.visits[f]
	if c == nil {
		c = &cost{}
		b.costs[f] = c
	}
	c.calls, c.steps, seen.all = c.calls+1, c.steps+steps, seen.all+1
	if b.m.Entry.Launches > launches {
		seen.launching++
	}
	b.visits[f] = seen
	if steps > costlyPerCall {
		for _, end := range ends {
			end.NoteCall(f, call, &before)
			c.reshapes = c.reshapes || end.Behaviour(f).Reshapes
		}
	}
	return ends
}

// NoteMapping gives the functions that have not reached a device yet a new chance, the first time
// that a directive puts data there.
func (x *Interpreter) NoteMapping(d *ir.Directive) {
	if b := &x.budget; !b.mapped[d] {
		b.mapped[d] = true
		maps.DeleteFunc(b.visits, func(f *ir.Function, seen visits) bool {
			return seen.launching == 0 && b.offloads(f) && !b.costs[f].reshapes
		})
	}
}

// MayNest reports whether one more call is within the limit on depth.
func (x *Interpreter) MayNest() bool { return x.Frame.Depth < x.budget.Depth }

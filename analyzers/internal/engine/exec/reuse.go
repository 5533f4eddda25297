package exec

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/device"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/plist"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

// A call is not executed again if all that it relied on is as it was: its arguments, the values that
// it read, the outcome of its tests, and how the storage that it touched is mapped and where that is
// stale. It would meet the same faults, so only its changes are repeated.

const (
	// A call of fewer steps than this is cheaper to execute than to look up.
	worthReusing = 150
	// The number of a function's latest calls that are kept.
	maxOutcomes = 24
)

// outcome is one call of a function, from start to end.
type outcome struct {
	args   []machine.Argument
	dest   sym.Value
	before *machine.State
	ends   []*machine.State
	scope  reuseScope

	dependencies *memory.Dependencies
	reliance     machine.Reliance
	entries      *ledger.Recording
	// decisive holds the atoms in the reliance. Those from firstAtom on were made in the call.
	decisive  map[*sym.Atom]bool
	firstAtom uint32
	// keepsToPlainWork says that only plain work was pending before and after it, and that it met none.
	keepsToPlainWork bool
	// kernel is set if the call is that of a launched kernel.
	kernel *kernelRun
}

// reuseScope is what a call's outcome depends on in its scope.
type reuseScope struct {
	team          *machine.Team
	task          *pending.Task
	exclusive     bool
	guessedClass  bool
	device, queue sym.Value
	workItem      [3]machine.Axis
}

// follow executes a call, or repeats an earlier one.
func (x *Interpreter) follow(s *machine.State, f *ir.Function, call *machine.Call) []*machine.State {
	if x.Launched != nil && x.Frame == x.Launched.Frame && !x.Quiet {
		return x.followKernel(s, f, call)
	}
	steps := x.Steps
	if x.budget.costs[f] < worthReusing || x.Summary != nil || x.Kernel != nil || x.Operation != nil || x.Quiet || x.Exit != nil ||
		!s.Pending().IsPlain() && x.Flow.Traits(f)&flow.Waits != 0 {
		ends := x.Enter(s, f, call)
		x.budget.costs[f] = max(x.budget.costs[f], x.Steps-steps)
		return ends
	}
	scope := reuseScope{team: x.Team, task: x.Task, exclusive: x.Exclusive, guessedClass: x.GuessedClass, device: s.DefaultDevice, queue: s.DefaultQueue}
	for _, earlier := range slices.Backward(x.outcomes[f]) {
		if earlier.scope == scope && earlier.dest == call.Dest && earlier.allowsPending(s.Pending(), x.Flow.Traits(f)&flow.Waits != 0) {
			if ends, ok := x.repeat(s, earlier, call); ok {
				return ends
			}
		}
	}
	o := &outcome{args: call.Args, dest: call.Dest, before: s.Fork(), scope: scope, firstAtom: x.Now()}
	ends := x.record(o, func() []*machine.State { return x.Enter(s, f, call) })
	if x.Steps-steps >= worthReusing && !x.IsRehearsal() && !isSpent(x.Machine) && o.isRepeatable() {
		x.outcomes[f] = plist.Newest(append(x.outcomes[f], o), maxOutcomes)
	}
	return ends
}

func (x *Interpreter) record(o *outcome, run func() []*machine.State) []*machine.State {
	outer, finish := x.Reliance, o.before.Watch()
	x.Reliance = &o.reliance
	stopRecording := x.Ledger.Record(o.before.Branch)
	ends := run()
	x.Reliance, o.dependencies, o.entries = outer, finish(), stopRecording()
	r := &o.reliance
	r.Tests, r.Offsets, r.Elements = o.older(r.Tests), o.older(r.Offsets), o.older(r.Elements)
	x.Rely(*r)
	for _, end := range ends {
		o.ends = append(o.ends, end.Fork())
	}
	return ends
}

// older returns, once each, the values that depend on something from before the call.
func (o *outcome) older(values []sym.Value) []sym.Value {
	seen := map[sym.Value]bool{}
	return slices.DeleteFunc(values, func(v sym.Value) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated || !v.Mentions(func(a *sym.Atom) bool { return a.ID < o.firstAtom })
	})
}

func (o *outcome) isRepeatable() bool {
	before := o.before.Pending()
	isPlain := func(s *machine.State) bool { return s.Pending().IsPlain() }
	o.keepsToPlainWork = !o.reliance.MeetsDeviceWork && isPlain(o.before) && !slices.ContainsFunc(o.ends, func(end *machine.State) bool { return !isPlain(end) })
	return !o.dependencies.Incomplete && (o.keepsToPlainWork || !o.dependencies.Has(before.Touches)) && !slices.ContainsFunc(o.ends, func(end *machine.State) bool {
		return !o.keepsToPlainWork && !slices.Equal(end.Pending().Operations, before.Operations) || len(end.Pending().Recorded) != len(before.Recorded) ||
			len(end.AtExit) != len(o.before.AtExit) || end.DefaultDevice != o.before.DefaultDevice || end.DefaultQueue != o.before.DefaultQueue ||
			memory.Outlives(o.before.Memory(), end.Memory())
	})
}

// allowsPending reports whether the work that is pending now makes no difference to the call.
func (o *outcome) allowsPending(now pending.Work, waits bool) bool {
	isIdle := len(now.Operations) == 0
	if o.keepsToPlainWork && now.IsPlain() && len(o.before.Pending().Operations) > 0 {
		return true
	}
	return isIdle || !waits && !o.dependencies.Has(now.Touches)
}

func (o *outcome) isDecisive(a *sym.Atom) bool {
	if o.decisive == nil {
		o.decisive = map[*sym.Atom]bool{}
		note := func(v sym.Value) { v.Mentions(func(a *sym.Atom) bool { o.decisive[a] = true; return false }) }
		o.dependencies.Offsets(note)
		for _, v := range slices.Concat(o.reliance.Tests, o.reliance.Offsets) {
			note(v)
		}
	}
	return o.decisive[a]
}

// repeat makes the changes of an earlier call again. It fails if anything that the call relied on has changed.
func (x *Interpreter) repeat(s *machine.State, o *outcome, call *machine.Call) (ends []*machine.State, ok bool) {
	// An unknown number on which nothing depended may be any other now.
	var changed []*sym.Atom
	alike := func(then, now sym.Value) bool {
		if then.IsConst() || then.Base() != nil || now.Base() != nil || then.Mentions(func(a *sym.Atom) bool { return o.isDecisive(a) || a.Handle }) {
			return false
		}
		then.Mentions(func(a *sym.Atom) bool { changed = append(changed, a); return false })
		return true
	}
	allows := func(host *memory.Object, then, now *memory.Content) bool {
		return o.kernel != nil || device.Allows(then, now, func(side *memory.Object, r device.StaleRange) bool {
			return s.Facts.Decide(r.When) != sym.No &&
				slices.ContainsFunc(o.reliance.Uses[cmp.Or(side, host)], func(on constraint.Path) bool { return on.Facts.Decide(r.When) != sym.No })
		})
	}
	x.Steps++
	if !slices.EqualFunc(o.args, call.Args, func(a, b machine.Argument) bool { return a.Value == b.Value || alike(a.Value, b.Value) }) ||
		!o.dependencies.Holds(o.before.Memory(), s.Memory(), alike, allows) ||
		slices.ContainsFunc(o.reliance.Tests, func(cond sym.Value) bool { return s.Facts.Decide(cond) != o.before.Facts.Decide(cond) }) {
		return nil, false
	}
	x.Heap.Rely(o.dependencies)
	x.relyAgain(s, o.reliance)
	x.Ledger.Replay(o.entries, s.Branch)
	renew := x.renewal(func(a *sym.Atom) bool {
		return a.ID >= o.firstAtom && a.Kind != sym.Float || slices.Contains(changed, a)
	})
	for _, end := range o.ends {
		again := s.Fork()
		for _, b := range slices.Backward(slices.Collect(end.Branch.Since(o.before.Branch))) {
			again.Take(renew(b.Cond), b.Span, b.Taken)
		}
		again.Facts = again.Facts.WithLengthsOf(end.Facts)
		again.Repeat(o.dependencies, o.before.Memory(), end.Memory(), renew)
		if o.keepsToPlainWork {
			again.Pending().Repeat(o.before.Pending().State, end.Pending().State, renew)
		}
		if again.Result, again.Thrown, again.PastHalt = end.Result, end.Thrown, end.PastHalt; end.Result != nil {
			again.Result = renew(end.Result)
		}
		ends = append(ends, again)
	}
	return ends, true
}

// relyAgain tells the loops and the recordings around a repeated call what its execution would have.
func (x *Interpreter) relyAgain(s *machine.State, r machine.Reliance) {
	x.Rely(machine.Reliance{Uses: r.Uses, MeetsDeviceWork: r.MeetsDeviceWork})
	for o := range r.Uses {
		x.Accesses.MayRead(o)
	}
	for _, cond := range r.Tests {
		x.RelyOnTest(cond)
		x.NoteTest(s, cond)
	}
	for _, offset := range r.Offsets {
		x.NoteOffset(offset)
	}
	for _, offset := range r.Elements {
		x.NoteElements(offset)
	}
}

// renewal returns a function that replaces each number which has an outdated atom by a new one.
func (x *Interpreter) renewal(isOutdated func(*sym.Atom) bool) func(sym.Value) sym.Value {
	renewed := map[sym.Value]sym.Value{}
	return func(v sym.Value) sym.Value {
		if v.Base() != nil || !v.Mentions(isOutdated) {
			return v
		}
		if renewed[v] == nil {
			flags := v.Flags
			if a := v.Atom(); a == nil || a.Kind != sym.Symbol || a.Bool {
				// How it was related to other values is lost.
				flags |= sym.Havoc
			}
			if v.IsBool() {
				renewed[v] = x.NewBool(flags)
				renewed[sym.Not(v)] = sym.Not(renewed[v])
			} else {
				renewed[v] = x.NewAtom(sym.Symbol, flags).Value
			}
		}
		return renewed[v]
	}
}

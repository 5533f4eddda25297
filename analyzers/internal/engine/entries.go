package engine

import (
	"cmp"
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/seed"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

const (
	// near is the most nested calls that may lie between a function and its offloading for the two to count as near.
	near = 1
	// mostInstances bounds the instances of one template that become entries, once the run is long.
	mostInstances = 8
)

// runOtherEntries runs, for unknown callers, the functions that offload and that no path has reached.
func (r *run) runOtherEntries() {
	isCutOff := func(f *ir.Function) bool { return r.progress.CutOff[f] && !r.entered[f] }
	for _, f := range slices.Concat(r.callersFirst(), r.destructors()) {
		if !r.progress.Reached[f] || isCutOff(f) || r.mustSynchronise(f) {
			r.runIfAffordable(f)
		}
	}
	// What an entry cut off is due even if it came earlier in the list.
	for again := true; again; {
		again = false
		for _, f := range r.Flow.Functions {
			if isCutOff(f) && r.isWorthEntering(f) {
				r.runIfAffordable(f)
				again = true
			}
		}
	}
}

// runIfAffordable runs f as an entry. Once the entries have together run for long, it leaves out a
// template's later instances, and any long function that offloads only through callees, which become
// entries themselves.
func (r *run) runIfAffordable(f *ir.Function) {
	const smallShare = 40
	isSmall := !r.progress.IsLong(r.Flow, f) || r.Flow.Traits(f)&flow.Launches != 0 && r.Flow.Size(f) < r.steps/smallShare
	isDue := isSmall || r.Flow.OffloadsWithin(f, 0) || r.spent < r.steps && r.Flow.OffloadsWithin(f, near)
	if r.instances[f.Span]++; r.spent < r.steps/2 || isDue && r.instances[f.Span] <= mostInstances {
		r.runEntry(f)
		return
	}
	delete(r.progress.CutOff, f)
	r.Journal.Cutoff(f, event.LongRunBound)
}

// runUncheckedAgain runs by itself each function whose own kernels met storage that its callers had
// lost. The classes may know more, and what they know holds for all callers.
func (r *run) runUncheckedAgain() {
	r.again = true
	done := map[ir.Span]bool{}
	for _, f := range r.Flow.Functions {
		if r.Census == nil || r.entered[f] || r.Flow.Traits(f)&flow.Launches == 0 || r.borrowed[f.Callee.ID] || f.Role != ir.Ordinary || done[f.Span] || !takesObjects(f) {
			continue
		}
		if done[f.Span] = r.hasKernelWithGap(f); done[f.Span] {
			r.runEntry(f)
		}
	}
}

func (r *run) hasKernelWithGap(f *ir.Function) (found bool) {
	r.eachOffload(f, func(o event.Offload, _ []position) {
		found = found || o.Kind == event.KernelLaunch && r.Journal.Coverage.HasGap(o.Span)
	})
	return found
}

func takesObjects(f *ir.Function) bool {
	return slices.ContainsFunc(f.Params, func(param *ir.Local) bool { return flow.RecordAt(param.Type) != nil })
}

// callersFirst lists the functions that are worth entering, callers before their callees.
func (r *run) callersFirst() []*ir.Function {
	return r.Flow.CallersFirst(r.Flow.Functions, func(f *ir.Function) bool {
		_, runsAtExit := exitPhases[f.Role]
		return !runsAtExit && r.isWorthEntering(f)
	})
}

// isWorthEntering reports whether f may show a fault when run for an unknown caller. Beside a
// main, what main does not reach is mostly dead, and is looked at only near its offloading.
func (r *run) isWorthEntering(f *ir.Function) bool {
	if r.borrowed[f.Callee.ID] || f.Role == ir.Thunk || r.Flow.IsLauncher(f) {
		return false
	}
	return r.Flow.Traits(f)&(flow.Offloads|flow.Allocates) != 0 && (r.Program.Main == nil || r.Flow.OffloadsWithin(f, near)) || r.mustSynchronise(f)
}

// mustSynchronise reports whether f is a library's function that has to keep some storage in step with a device.
func (r *run) mustSynchronise(f *ir.Function) bool { return r.Census != nil && r.Census.IsEntry(f) }

// runEntry runs a function for a caller that is not in sight.
func (r *run) runEntry(f *ir.Function) {
	r.entered[f] = true
	why := cmp.Or(r.whyCallersStopped(f, map[*ir.Function]bool{}), &event.Loss{Reason: event.NoCaller, At: f.Span, Function: f.Callee.Name})
	kind := machine.Entry{Open: why, Budget: r.steps}
	if !r.Flow.IsOutermost(f) {
		kind.Guards = r.Flow.SharedGuards(f)
	}
	kind.Again = r.again
	r.execute(f, kind, func(x entry, start *machine.State) {
		if phase, runsAtExit := exitPhases[f.Role]; runsAtExit {
			x.Exit = &machine.Exit{Phase: phase, Root: f.Span}
		}
		x.Seeds = seed.New(r.Census, r.Platform, f, r.Flow.IsOutermost(f))
		args := x.unknownArguments(f, why)
		for _, arg := range args {
			arg.Value.Atom().CallersMayTest = arg.Type.Kind == ir.Int && !r.Flow.IsOutermost(f) && len(r.Flow.Callers(f)) > 0
		}
		copies := x.passByValue(start, f, args)
		call := machine.Call{Args: args}
		if f.Result != nil {
			call.Dest = x.Storage.Allocate(start, event.Storage{Class: event.Temporary}, x.SizeOf(f.Callee.Result)).Address()
		}
		for _, s := range x.call([]*machine.State{start}, f, call) {
			if r.Flow.IsOutermost(f) {
				x.CheckReturned(s, cmp.Or(call.Dest, s.Result), handles(f, args), f, lastReturn(f))
			}
			for _, o := range copies {
				x.Storage.End(s, o, effect.Death{At: lastReturn(f), Automatic: true})
			}
			x.NoteEntryEnd(s, f)
			x.handBack(s)
		}
	})
	r.spent += r.Steps
}

// handles returns the arguments through which a caller may reach a queue. An object's own members
// are taken to be hidden from it.
func handles(f *ir.Function, args []machine.Argument) (values []sym.Value) {
	for i, arg := range args {
		if i > 0 || !f.Callee.Method {
			values = append(values, arg.Value)
		}
	}
	return values
}

// whyCallersStopped returns why a call that may lead to f was not followed, or nil if there was none.
func (r *run) whyCallersStopped(f *ir.Function, seen map[*ir.Function]bool) *event.Loss {
	if why := r.progress.Skipped[f]; why != nil || seen[f] {
		return why
	}
	seen[f] = true
	for _, caller := range r.Flow.Callers(f) {
		if why := r.whyCallersStopped(caller, seen); why != nil {
			return why
		}
	}
	return nil
}

// passByValue makes the copies of class parameters, which a caller would make and destroy.
func (x entry) passByValue(s *machine.State, f *ir.Function, args []machine.Argument) (copies []*memory.Object) {
	for i, t := range f.Callee.Params {
		if t.Kind == ir.Struct && i < len(args) {
			o := x.Storage.Allocate(s, event.Storage{Name: f.Params[i].Name, Class: event.Parameter, Born: f.Params[i].Span}, x.SizeOf(t))
			s.Havoc(o, constraint.Interval{}, 0, x.Entry.Open)
			args[i].Value, copies = o.Address(), append(copies, o)
		}
	}
	return copies
}

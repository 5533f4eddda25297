package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/ir"
)

// Focus limits the execution of a large program to the code around an edit.
type Focus struct {
	// Edited holds the functions in the edited files. They are run first, and no budget ends their list.
	Edited []*ir.Function
	// Near holds the others that may be affected, the nearest first. They are run until Steps are spent.
	Near  []*ir.Function
	Steps int
	// Entries is run in place of Near if Steps is 0.
	Entries []ir.ID
}

// Around an edit, an entry's budget is divided by this, so that it steps over long calls sooner.
const focusShare = 8

// Around an edit, main's budget is divided again by this.
const mainShare = 4

// runAround takes the place of the walk from main and of the usual entries.
func (r *run) runAround(focus *Focus) {
	if len(focus.Edited)+len(focus.Near)+len(focus.Entries) == 0 {
		return
	}
	r.steps /= focusShare
	r.runProgram(nil)
	for _, f := range focus.Edited {
		if !r.borrowed[f.Callee.ID] && (!r.progress.Reached[f] || r.progress.CutOff[f] || r.mustSynchronise(f) || r.hasKernelWithGap(f)) {
			r.runNearEdit(f, mostInstances)
		}
	}
	r.spent = 0
	for _, f := range focus.Near {
		if r.spent < focus.Steps {
			r.runNear(f)
		}
	}
	for _, id := range focus.Entries {
		if f := r.Program.Functions[id]; f != nil && !slices.Contains(focus.Edited, f) {
			r.runNear(f)
		}
	}
}

func (r *run) runNear(f *ir.Function) {
	if r.runNearEdit(f, 1) {
		r.Journal.Log.NearEntries = append(r.Journal.Log.NearEntries, f.Callee.ID)
	}
}

// runNearEdit runs a function if it may show a fault, but only so many instances of a template.
func (r *run) runNearEdit(f *ir.Function, instances int) (ran bool) {
	if f.Role == ir.Main {
		// It begins with input and set-up, and seldom comes near the edit.
		steps := r.steps
		r.steps /= mainShare
		r.runProgram(f)
		r.steps = steps
		r.spent += r.Steps
		return true
	}
	mayShowFault := r.Flow.Traits(f)&(flow.Offloads|flow.Allocates) != 0 || r.mustSynchronise(f)
	if !mayShowFault || f.Role == ir.Thunk || f.Role == ir.StaticInit || r.Flow.IsLauncher(f) || r.instances[f.Span] >= instances {
		return false
	}
	r.instances[f.Span]++
	r.runEntry(f)
	return true
}

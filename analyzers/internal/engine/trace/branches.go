package trace

import (
	"slices"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file puts the branches that a fault rests on among the steps of its trace.

// shownBranches is the most that one call adds.
const shownBranches = 3

func branchStep(b *constraint.Branch) event.Step {
	if b.Taken {
		return Step(event.BranchTaken, b.Span, "")
	}
	return Step(event.BranchNotTaken, b.Span, "")
}

func isBranch(step event.Step) bool {
	return step.Kind == event.BranchTaken || step.Kind == event.BranchNotTaken
}

// WithDeciding adds the newest branches of a path that decide what becomes of the object at an address.
func WithDeciding(steps []event.Step, newest *constraint.Branch, object *sym.Atom) []event.Step {
	var deciding []event.Step
	for b := range newest.Deciding(object) {
		for _, test := range b.Tests() {
			if step := branchStep(test); len(deciding) < 2*shownBranches && !slices.Contains(deciding, step) {
				deciding = append(deciding, step)
			}
		}
	}
	for _, step := range slices.Backward(deciding) {
		steps = slices.Insert(steps, placeOf(step.Span, steps), step)
	}
	return steps
}

// placeOf returns the index of the last step that goes past a place in the text, or else their number.
// A history does not say where in it a branch lay.
func placeOf(span ir.Span, steps []event.Step) int {
	for i := len(steps) - 1; i > 0; i-- {
		before, after := steps[i-1].Span, steps[i].Span
		if before.File == span.File && after.File == span.File && before.Compare(span) < 0 && span.Compare(after) < 0 && steps[i-1].Kind != event.Called {
			return i
		}
	}
	return len(steps)
}

// WithQueueing adds the start of an operation, before the last branches if those lie after it.
func WithQueueing(steps []event.Step, start event.Step) []event.Step {
	i := len(steps)
	for i > 0 && isBranch(steps[i-1]) && (steps[i-1].Span.File != start.Span.File || start.Span.Compare(steps[i-1].Span) < 0) {
		i--
	}
	return slices.Insert(steps, i, start)
}

// WithBranches adds the newest few branches that a path took after an earlier one, oldest first.
func WithBranches(steps []event.Step, newest, earlier *constraint.Branch) []event.Step {
	end := len(steps)
	for b := range newest.Since(earlier) {
		if step := branchStep(b); b.Span.IsValid() && len(steps) < end+shownBranches && !slices.Contains(steps, step) {
			steps = slices.Insert(steps, end, step)
		}
	}
	return steps
}

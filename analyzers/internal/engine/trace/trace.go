// Package trace keeps the history of an object on a path, and picks from it the steps that explain
// a fault: where the storage was born, mapped, written and copied, with the calls in between.
package trace

import (
	"slices"

	"omplint/analyzers/internal/engine/point"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Trail is the newest step of a history. It never changes, and nil is the empty history.
type Trail struct {
	step     event.Step
	frame    *point.Frame
	previous *Trail
	depth    int
}

// NoCount is the Count of a step that does not change a reference count, or changes an unknown one.
const NoCount = -1

// Len counts the steps of the history.
func (t *Trail) Len() int {
	if t == nil {
		return 0
	}
	return t.depth
}

// Then returns the history with one more step, which happens in a frame.
func (t *Trail) Then(in *point.Frame, step event.Step) *Trail {
	if t != nil && t.step == step {
		return t
	}
	return &Trail{step, in, t, t.Len() + 1}
}

// Find returns the newest step at a span, and the frame in which it happened. Both are zero if there is none.
func (t *Trail) Find(span ir.Span) (event.Step, *point.Frame) {
	for ; t != nil; t = t.previous {
		if t.step.Span == span {
			return t.step, t.frame
		}
	}
	return event.Step{}, nil
}

// Step returns a step with no count.
func Step(kind event.StepKind, span ir.Span, name string) event.Step {
	return event.Step{Kind: kind, Span: span, Name: name, Count: NoCount}
}

// Steps returns the steps to show, with the calls that lead from a birth to each in turn, and on to
// the frame of the fault.
func (t *Trail) Steps(born ir.Span, faulty *point.Frame) (steps []event.Step) {
	history, at := t.shown(), faulty
	if len(history) > 0 {
		at = history[0].frame
	}
	for at != nil && !Encloses(at.Function, born) {
		at = at.Caller
	}
	for _, t := range history {
		steps, at = append(append(steps, callsBetween(at, t.frame)...), t.step), t.frame
	}
	return append(steps, callsBetween(at, faulty)...)
}

// shown returns the last time that each step happened, oldest first, and of a long history the
// step that made the mapping and the newest ones.
func (t *Trail) shown() (shown []*Trail) {
	const most = 10
	for ; t != nil; t = t.previous {
		creates := createsMapping(t.step)
		if (len(shown) < most || creates) && !slices.ContainsFunc(shown, func(later *Trail) bool { return later.step == t.step }) {
			shown = append(shown, t)
		}
		if creates && len(shown) > most/2 {
			break
		}
	}
	slices.Reverse(shown)
	return shown
}

func createsMapping(step event.Step) bool {
	return step.Kind == event.MappedWithCopy || step.Kind == event.MappedWithoutCopy
}

// Encloses reports whether a span lies in the text of f.
func Encloses(f *ir.Function, span ir.Span) bool {
	return f.Span.File == span.File && f.Span.Line <= span.Line && slices.ContainsFunc(f.Body.Blocks, func(b *ir.Block) bool {
		exit, ok := b.Exit.(*ir.Return)
		return ok && span.Line <= exit.Span.Line
	})
}

// callsBetween returns the innermost few calls that are active in to and were not in from.
func callsBetween(from, to *point.Frame) (steps []event.Step) {
	const shown = 2
	for ; to != nil && to.Caller != nil && len(steps) < shown; to = to.Caller {
		for from != nil && from.Depth > to.Depth {
			from = from.Caller
		}
		if from != nil && from.Context == to.Context {
			break
		}
		if !to.Function.Callee.System {
			steps = slices.Insert(steps, 0, Step(event.Called, to.Call, to.Function.Callee.Name))
		}
	}
	return steps
}

// Birth returns the step with which the trace of some storage starts.
func Birth(storage event.Storage) event.Step {
	kind := event.Declared
	switch storage.Class {
	case event.Heap, event.Contained:
		kind = event.Allocated
	case event.DeviceHeap:
		kind = event.DeviceAllocated
	default:
	}
	return Step(kind, storage.Born, storage.Name)
}

// WithWriteBeforeMapping inserts a write, which the host made in a frame, before the last step that
// made a mapping.
func WithWriteBeforeMapping(steps []event.Step, write ir.Span, in *point.Frame) []event.Step {
	for i, step := range slices.Backward(steps) {
		if createsMapping(step) {
			for i > 0 && steps[i-1].Kind == event.Called && (in == nil || steps[i-1].Span != in.Call) {
				i--
			}
			return slices.Insert(steps, i, Step(event.HostWrote, write, ""))
		}
	}
	return steps
}

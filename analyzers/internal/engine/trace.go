package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// trail is the newest step in an object's history.
type trail struct {
	step     event.Step
	frame    *frame
	previous *trail
	depth    int
}

const (
	maxTrace = 10
	noCount  = -1
)

func (t *trail) length() int {
	if t == nil {
		return 0
	}
	return t.depth
}

func (t *trail) then(in *frame, kind event.StepKind, span ir.Span, name string, count int) *trail {
	step := event.Step{Kind: kind, Span: span, Name: name, Count: count}
	if t != nil && t.step == step {
		return t
	}
	return &trail{step, in, t, t.length() + 1}
}

func (x *machine) record(s *state, o *object, kind event.StepKind, site event.Site, count int) {
	x.update(s, o, func(c *content) { c.trail = c.trail.then(x.frame, kind, site.Span(), site.Name, count) })
}

// fault describes what goes wrong with o at a place.
func (x *machine) fault(s *state, o *object, at ir.Span, name string, certain bool) event.Fault {
	if name == "" {
		name = o.Name
	}
	f := event.Fault{Storage: o.Storage, At: at, Function: x.functionName(), Name: name, Certain: certain}
	if c := x.content(s, o); c != nil {
		f.Trace = withCalls(o.Born, c.trail.shown(), x.frame)
		f.Certain = f.Certain && (c.exists == nil || s.facts.Decide(c.exists) == sym.Yes)
	}
	if o.Born.IsValid() {
		birth := event.Step{Kind: event.Declared, Span: o.Born, Name: o.Name, Count: noCount}
		switch o.Class {
		case event.Heap, event.Contained:
			birth.Kind = event.Allocated
		case event.DeviceHeap:
			birth.Kind = event.DeviceAllocated
		default:
		}
		f.Trace = slices.Insert(f.Trace, 0, birth)
	}
	return f
}

// shown returns the last time that each step happened, oldest first, and of a long history the
// step that made the mapping and the newest ones.
func (t *trail) shown() (shown []*trail) {
	for ; t != nil; t = t.previous {
		creates := createsMapping(t.step)
		if (len(shown) < maxTrace || creates) && !slices.ContainsFunc(shown, func(later *trail) bool { return later.step == t.step }) {
			shown = append(shown, t)
		}
		if creates && len(shown) > maxTrace/2 {
			break
		}
	}
	slices.Reverse(shown)
	return shown
}

func createsMapping(step event.Step) bool {
	return step.Kind == event.MappedWithCopy || step.Kind == event.MappedWithoutCopy
}

// withCalls returns the steps with the calls that lead from a birth to each in turn, and on to the fault.
func withCalls(born ir.Span, history []*trail, faulty *frame) (steps []event.Step) {
	at := faulty
	if len(history) > 0 {
		at = history[0].frame
	}
	for at != nil && !encloses(at.function, born) {
		at = at.caller
	}
	for _, t := range history {
		steps, at = append(append(steps, callsBetween(at, t.frame)...), t.step), t.frame
	}
	return append(steps, callsBetween(at, faulty)...)
}

func encloses(f *ir.Function, span ir.Span) bool {
	return f.Span.File == span.File && f.Span.Line <= span.Line && slices.ContainsFunc(f.Body.Blocks, func(b *ir.Block) bool {
		exit, ok := b.Exit.(*ir.Return)
		return ok && span.Line <= exit.Span.Line
	})
}

// callsBetween returns the innermost few calls that are active in to and were not in from.
func callsBetween(from, to *frame) (steps []event.Step) {
	const shown = 2
	for ; to != nil && to.caller != nil && len(steps) < shown; to = to.caller {
		for from != nil && from.depth > to.depth {
			from = from.caller
		}
		if from != nil && from.id == to.id {
			break
		}
		steps = slices.Insert(steps, 0, event.Step{Kind: event.Called, Span: to.call, Name: to.function.Callee.Name, Count: noCount})
	}
	return steps
}

// withEarlyWrite returns the host's write that a map with no copy left behind, if there is one,
// and adds it to a fault's trace. Storage that starts as zeros was written where it was born.
func (x *machine) withEarlyWrite(s *state, o *object, f *event.Fault) ir.Span {
	write, ok := x.journal.earlyWrites[o]
	if !ok {
		if slices.ContainsFunc(x.content(s, o).cells, func(c cell) bool { return c.kind == zeroCell }) {
			return o.Born
		}
		return ir.Span{}
	}
	for i, step := range slices.Backward(f.Trace) {
		if createsMapping(step) && write.span != o.Born {
			for i > 0 && f.Trace[i-1].Kind == event.Called && (write.frame == nil || f.Trace[i-1].Span != write.frame.call) {
				i--
			}
			f.Trace = slices.Insert(f.Trace, i, event.Step{Kind: event.HostWrote, Span: write.span, Count: noCount})
			break
		}
	}
	return write.span
}

// branchesSince returns the newest few branches that a path took after another, oldest first.
func branchesSince(path, earlier *branch) (steps []event.Step) {
	const shown = 3
	for ; path.length() > earlier.length() && len(steps) < shown; path = path.parent {
		if !path.span.IsValid() {
			continue
		}
		step := event.Step{Kind: event.BranchNotTaken, Span: path.span, Count: noCount}
		if path.taken {
			step.Kind = event.BranchTaken
		}
		steps = slices.Insert(steps, 0, step)
	}
	return steps
}

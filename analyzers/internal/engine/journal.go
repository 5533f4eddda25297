package engine

import (
	"slices"

	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// journal builds the log, and keeps out what other paths have already put there.
type journal struct {
	log     event.Log
	seen    map[eventKey]bool
	effects map[effectKey]int
	kernels map[ir.Span]int
}

type eventKind uint8

const (
	badRead eventKind = iota
	scratchRead
	lostWrite
	overrun
	strayAccess
	unmappedAccess
	overlap
	absence
	mappedDeath
	keptReference
	wrongSpace
	deviceLeak
	linkOffset
	pendingDeath
	hostConflict
	race
	concurrentMap
	lateOffload
	cutoff
)

type eventKey struct {
	kind      eventKind
	at, other ir.Span
	name      string
}

type effectKey struct {
	directive ir.Span
	name      string
}

func newJournal() *journal {
	return &journal{seen: map[eventKey]bool{}, effects: map[effectKey]int{}, kernels: map[ir.Span]int{}}
}

func (j *journal) isNew(kind eventKind, at, other ir.Span, name string) bool {
	key := eventKey{kind, at, other, name}
	seen := j.seen[key]
	j.seen[key] = true
	return !seen
}

func (j *journal) cutoff(f *ir.Function, bound event.Bound) {
	if j.isNew(cutoff, f.Span, ir.Span{}, string(rune(bound))) {
		j.log.Cutoffs = append(j.log.Cutoffs, event.Cutoff{Function: f.Callee.Name, Span: f.Span, Bound: bound})
	}
}

func (j *journal) effect(site event.Site, actions event.Actions) {
	if site.Name == "" {
		return
	}
	key := effectKey{site.Directive.Span, site.Name}
	i, ok := j.effects[key]
	if !ok {
		i, j.effects[key] = len(j.log.Effects), len(j.log.Effects)
		j.log.Effects = append(j.log.Effects, event.Effect{Directive: key.directive, Name: site.Name, Implicit: site.Item == nil})
	}
	j.log.Effects[i].Actions |= actions
}

func (j *journal) kernel(d *ir.Directive, known bool) {
	if i, ok := j.kernels[d.Span]; ok {
		j.log.Kernels[i].Known = j.log.Kernels[i].Known && known
		return
	}
	j.kernels[d.Span] = len(j.log.Kernels)
	j.log.Kernels = append(j.log.Kernels, event.Kernel{Span: d.Span, Known: known})
}

func (j *journal) unvisitedKernel(d *ir.Directive) {
	if _, ok := j.kernels[d.Span]; !ok {
		j.kernel(d, false)
	}
}

// trail is the newest step in an object's history.
type trail struct {
	step     event.Step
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

func (t *trail) then(kind event.StepKind, span ir.Span, name string, count int) *trail {
	step := event.Step{Kind: kind, Span: span, Name: name, Count: count}
	if t != nil && t.step == step {
		return t
	}
	return &trail{step, t, t.length() + 1}
}

func (x *machine) record(s *state, o *object, kind event.StepKind, site event.Site, count int) {
	x.update(s, o, func(c *content) { c.trail = c.trail.then(kind, site.Span(), site.Name, count) })
}

// fault describes what goes wrong with o at a place.
func (x *machine) fault(s *state, o *object, at ir.Span, name string, certain bool) event.Fault {
	if name == "" {
		name = o.Name
	}
	f := event.Fault{Storage: o.Storage, At: at, Function: x.functionName(), Name: name, Certain: certain && !o.many}
	if c := x.content(s, o); c != nil {
		f.Trace = c.trail.steps()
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

// steps returns the last time that each step happened, oldest first, and of a long history the
// step that made the mapping and the newest ones.
func (t *trail) steps() (steps []event.Step) {
	for ; t != nil; t = t.previous {
		creates := t.step.Kind == event.MappedWithCopy || t.step.Kind == event.MappedWithoutCopy
		if (len(steps) < maxTrace || creates) && !slices.Contains(steps, t.step) {
			steps = append(steps, t.step)
		}
		if creates && len(steps) > maxTrace/2 {
			break
		}
	}
	slices.Reverse(steps)
	return steps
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

// elements puts an interval in the program's own terms.
func (x *machine) elements(s *state, i interval, size value) event.Range {
	first, end := x.count(s, i.lo, size), x.count(s, i.hi, size)
	if first == "" || end == "" {
		return event.Range{}
	}
	return event.Range{First: first, End: end}
}

// count spells bytes / size, by a variable that holds it if there is one.
func (x *machine) count(s *state, bytes, size value) string {
	if bytes == nil {
		return ""
	}
	n, ok := bytes.Exact(size)
	if !ok {
		return ""
	}
	text, _ := x.byVariable(s, n).Format(func(a *sym.Atom) string { return a.Name })
	return text
}

// byVariable rewrites v, give or take a small constant, as a variable of the current function.
func (x *machine) byVariable(s *state, v value) value {
	var best value
	for _, o := range x.frame.locals {
		if v.IsConst() || o == nil || o.Name == "" || o.typ.Kind != ir.Int || x.content(s, o) == nil {
			continue
		}
		d := v.Sub(x.read(s, o, x.Zero, o.typ.Size, false))
		if d.IsConst() && d.Const*d.Const <= 4 && (best == nil || d.Const*d.Const < best.Const*best.Const) {
			name := x.NewAtom(sym.Symbol, 0)
			name.Name, best = o.Name, name.Value.Plus(d.Const)
		}
	}
	if best == nil {
		return v
	}
	return best
}

// place returns the span of the instruction that is being executed.
func (x *machine) place() ir.Span {
	switch instr := x.instr.(type) {
	case *ir.End:
		return instr.Span
	case *ir.Store:
		return instr.Span
	case *ir.Call:
		return instr.Span
	case *ir.Delete:
		return instr.Span
	}
	if x.block != nil {
		if exit, ok := x.block.Exit.(*ir.Return); ok {
			return exit.Span
		}
	}
	return ir.Span{}
}

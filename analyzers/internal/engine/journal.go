package engine

import (
	"omplint/internal/event"
	"omplint/internal/ir"
)

// journal builds the log, and keeps out what other paths have already put there.
type journal struct {
	log     event.Log
	seen    map[eventKey]bool
	effects map[effectKey]int
	kernels map[ir.Span]int
	// earlyWrites holds the host's last write, on any path, to each object while it was not mapped.
	earlyWrites map[*object]earlyWrite
}

type earlyWrite struct {
	span  ir.Span
	frame *frame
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
	return &journal{seen: map[eventKey]bool{}, effects: map[effectKey]int{}, kernels: map[ir.Span]int{}, earlyWrites: map[*object]earlyWrite{}}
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
	visit := event.Offload{Span: d.Span, Name: d.Name, Executed: true}
	if !known {
		visit.Gap = event.Loss{Reason: event.UnknownPointer, At: d.NameSpan}
	}
	if i, ok := j.kernels[d.Span]; ok {
		j.log.Offloads[i] = j.log.Offloads[i].Merge(visit)
		return
	}
	j.kernels[d.Span] = len(j.log.Offloads)
	j.log.Offloads = append(j.log.Offloads, visit)
}

func (j *journal) hasKernel(d *ir.Directive) bool {
	_, ok := j.kernels[d.Span]
	return ok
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

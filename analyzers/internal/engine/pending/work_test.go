package pending_test

import (
	"strings"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/pending"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
	"omplint/internal/model"
)

// path is a path with two blocks, x and y, on which no work has been started.
type path struct {
	pending.Work
	*point.Clock
	mem  *memory.State
	log  *event.Log
	x, y *memory.Object
}

var (
	cuda = pending.Queues{API: &model.API{Title: "CUDA"}, DefaultBlocks: true}
	sycl = pending.Queues{API: &model.API{Title: "SYCL", OutOfOrder: true}}
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func start() path {
	at, j := &point.Point{}, journal.New()
	at.Enter(&ir.Function{Callee: &ir.Callee{Name: "f"}}, ir.Span{}, 0)
	clock := point.NewClock(sym.NewSpace(), at, j)
	heap := memory.NewHeap(clock, nil, nil)
	mem, block := new(heap.Start(nil)), event.Storage{Class: event.Heap}
	return path{pending.On(&pending.State{}, &mem.Path, clock), clock, mem, &j.Log, heap.NewObject(block), heap.NewObject(block)}
}

func (p path) fork() path {
	p.mem = new(*p.mem)
	p.Work = pending.On(new(*p.State), &p.mem.Path, p.Clock)
	return p
}

func (p path) unknown() sym.Value { return p.NewAtom(sym.Symbol, 0).Value }

// queue returns an in-order queue that does not wait for the default one.
func (p path) queue() sym.Value { return p.NewHandle(pending.Handle{}) }

func (p path) write(o *memory.Object, lo, hi int64) pending.Use {
	return pending.Use{Object: o, ByteSet: constraint.Dense(constraint.Bytes(p.Int(lo), hi-lo)), Write: true, Hazard: model.Certain}
}

// operation returns one that writes x, and is not yet pending.
func (p path) operation(name string) *pending.Operation {
	return &pending.Operation{ID: p.unknown(), When: p.One, Name: name, Uses: []pending.Use{p.write(p.x, 0, 8)}}
}

// submit starts an operation, which has one event, on a queue and after some events.
func (p path) submit(name string, q pending.Queues, queue sym.Value, after ...sym.Value) *pending.Operation {
	op := p.operation(name)
	op.API, op.Queue, op.Events = q.API, queue, []sym.Value{p.NewHandle(pending.Handle{})}
	p.Order(q, op, pending.Events{Listed: after})
	p.Add(op)
	return op
}

func (p path) expectPending(t *testing.T, want string) {
	t.Helper()
	var names []string
	for _, op := range p.Operations {
		names = append(names, op.Name)
	}
	if got := strings.Join(names, " "); got != want {
		t.Fatalf("pending: %q, want %q", got, want)
	}
}

func (p path) expectCutoff(t *testing.T, bound event.Bound) {
	t.Helper()
	if len(p.log.Cutoffs) != 1 || p.log.Cutoffs[0].Bound != bound {
		t.Errorf("logged %+v, want bound %d", p.log.Cutoffs, bound)
	}
}

func TestForkDoesNotSeeWhatItsSiblingDoes(t *testing.T) {
	p := start()
	q, other := p.queue(), p.queue()
	p.submit("a", cuda, q)
	b := p.submit("b", cuda, other)

	sibling := p.fork()
	sibling.Wait(cuda, pending.Wait{Span: line(9), Queue: q})
	sibling.Weaken(b.Events[0])
	sibling.submit("c", cuda, q)

	sibling.expectPending(t, "b c")
	p.expectPending(t, "a b")
	if own := p.Find(b.ID); own.MissedBy.IsValid() || own.Uses[0].Hazard != model.Certain {
		t.Errorf("the path's operation became %+v", own)
	}
}

func TestOperationWhoseConditionIsFalseNeverStarted(t *testing.T) {
	p := start()
	conditional := p.operation("conditional")
	conditional.When = p.NewBool(0)
	p.Add(conditional)
	p.Add(p.operation("certain"))
	p.DropUnstarted()
	p.expectPending(t, "conditional certain")

	p.mem.Facts = p.mem.Facts.Assume(sym.Not(conditional.When))
	p.DropUnstarted()
	p.expectPending(t, "certain")
}

func TestTooManyOperationsDropTheOldestAndLogACutoff(t *testing.T) {
	p := start()
	p.Add(p.operation("oldest"))
	for range event.MaxPending {
		if len(p.log.Cutoffs) > 0 {
			t.Fatalf("a cutoff at %d operations", len(p.Operations))
		}
		p.Add(p.operation("later"))
	}
	p.expectPending(t, strings.TrimSpace(strings.Repeat("later ", event.MaxPending)))
	p.expectCutoff(t, event.PendingBound)
}

func TestReplaceUsesChangesOneObjectsUsesInACopy(t *testing.T) {
	p := start()
	op := p.operation("a")
	p.AddUse(op, p.write(p.y, 0, 8))
	p.Add(op)
	p.Operations = pending.ReplaceUses(p.Operations, p.x, func(*pending.Operation, pending.Use) *pending.Use { return nil })
	if p.Touches(p.x) || !p.Touches(p.y) || !op.Touches(p.x) {
		t.Errorf("the uses are %+v, and in the original %+v", p.Operations[0].Uses, op.Uses)
	}
}

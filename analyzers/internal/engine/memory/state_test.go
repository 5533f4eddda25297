package memory_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/journal"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// path is the memory of a path that stands at line 5 of the function f.
type path struct {
	*memory.State
	*point.Clock
	heap *memory.Heap
}

// noLayer stands for a higher layer that records nothing.
type noLayer struct{}

func (noLayer) Initial(*memory.Object, sym.Value) memory.Annotation { return nil }

func (noLayer) Escaped(*memory.State, *memory.Object, *memory.Content) memory.Annotation { return nil }

func (noLayer) HandleEscape(*memory.State, *memory.Object) bool { return false }

func (noLayer) Repeat(_, _, _ *memory.Content) memory.Annotation { return nil }

func (noLayer) Join(*memory.Join, *memory.Object, *memory.Content, *memory.Content) memory.Annotation {
	return nil
}

var (
	long       = &ir.Type{Kind: ir.Int, Size: 8}
	everywhere constraint.Interval
	unseenCall = &event.Loss{Reason: event.NoBody, At: line(3), Function: "unseen"}
)

func line(n int32) ir.Span { return ir.Span{File: "a.c", Line: n, Col: 1} }

func start() path {
	at := &point.Point{}
	at.Enter(&ir.Function{Callee: &ir.Callee{Name: "f"}}, ir.Span{}, 0)
	at.AtInstr(&ir.Store{Span: line(5)})
	clock := point.NewClock(sym.NewSpace(), at, journal.New())
	heap := memory.NewHeap(clock, nil, noLayer{})
	return path{new(heap.Start(nil)), clock, heap}
}

func (p path) fork() path { return path{new(*p.State), p.Clock, p.heap} }

func (p path) malloc(name string) *memory.Object {
	o := p.heap.NewObject(event.Storage{Name: name, Class: event.Heap})
	p.Set(o, &memory.Content{})
	return o
}

func (p path) bytes(lo, hi int64) constraint.Interval { return constraint.Bytes(p.Int(lo), hi-lo) }

func (p path) store(o *memory.Object, offset int64, v sym.Value) []memory.Cell {
	return p.Write(o, memory.ScalarCell(p.Int(offset), 8, v, false))
}

func (p path) load(o *memory.Object, offset int64) sym.Value {
	return p.Read(o, p.Int(offset), 8, false)
}

// target returns the object that the pointer at an offset leads to.
func (p path) target(o *memory.Object, offset int64) *memory.Object {
	target, _ := p.Resolve(p.ReadPointer(o, p.Int(offset)))
	return target
}

func (p path) expectLoss(t *testing.T, o *memory.Object, reason event.LossReason, at int32, storage string) {
	t.Helper()
	if p.IsKnown(o) {
		t.Errorf("%s is still known", storage)
	} else if got := p.WhyUnknown(o); got.Reason != reason || got.At != line(at) || got.Storage != storage {
		t.Errorf("got %+v, want reason %d at line %d for %s", *got, reason, at, storage)
	}
}

func TestForkDoesNotSeeWhatItsSiblingDoes(t *testing.T) {
	p := start()
	written, freed, escaped := p.malloc("written"), p.malloc("freed"), p.malloc("escaped")
	p.store(written, 0, p.Int(1))

	sibling := p.fork()
	sibling.store(written, 0, p.Int(2))
	sibling.Set(freed, nil)
	sibling.Invalidate(escaped, unseenCall)
	born := sibling.malloc("born")

	if p.load(written, 0) != p.Int(1) || !p.IsKnown(freed) || !p.IsKnown(escaped) || p.Content(born) != nil {
		t.Error("the path changed with its sibling")
	}
	if sibling.load(written, 0) != p.Int(2) || sibling.IsKnown(freed) || sibling.IsKnown(escaped) {
		t.Error("the sibling lacks its own changes")
	}
}

func TestEachChangeVisitsOnlyWhatDiffers(t *testing.T) {
	a := start()
	a.malloc("same")
	written, freed := a.malloc("written"), a.malloc("freed")
	b := a.fork()
	b.store(written, 0, b.One)
	b.Set(freed, nil)

	var names []string
	memory.EachChange(a.State, b.State, func(o *memory.Object, inA, inB *memory.Content) {
		if names = append(names, o.Name); inA != a.Content(o) || inB != b.Content(o) {
			t.Errorf("%s comes with the wrong contents", o.Name)
		}
	})
	if slices.Sort(names); !slices.Equal(names, []string{"freed", "written"}) {
		t.Errorf("visited %v", names)
	}
}

func TestGlobalStartsAsZeroOnlyAtTheStartOfTheProgram(t *testing.T) {
	p := start()
	g := p.heap.Global(&ir.Global{ID: "g", Name: "g", Type: long, Defined: true})
	if c := p.Content(g); p.load(g, 0) != p.Zero || !p.IsKnown(g) || c.Size != p.Int(8) || c.IsWritten() {
		t.Errorf("at the start g is %+v", c)
	}
	later := path{new(p.heap.Start(unseenCall)), p.Clock, p.heap}
	if later.load(g, 0).IsConst() {
		t.Error("unknown code may have changed g")
	}
	later.expectLoss(t, g, event.NoBody, 3, "g")
}

func TestConstantKeepsItsValueAfterUnknownCode(t *testing.T) {
	p := start()
	g := p.heap.Global(&ir.Global{ID: "g", Type: &ir.Type{Kind: ir.Int, Size: 8, Const: true}, Defined: true})
	p.store(g, 0, p.Int(7))
	p.KeepConstant(g)
	if later := p.heap.Start(unseenCall); later.Read(g, p.Zero, 8, false) != p.Int(7) {
		t.Error("the constant lost its value")
	}
}

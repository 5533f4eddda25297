package memory_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/ir"
)

func TestDeclarationOfAGlobalLeadsToItsDefinition(t *testing.T) {
	definition := &ir.Global{ID: "g", Type: long, Defined: true}
	heap := memory.NewHeap(start().Clock, map[ir.ID]*ir.Global{"g": definition}, noLayer{})
	if o := heap.Global(&ir.Global{ID: "g", Type: long}); o.Global != definition || o != heap.Global(definition) {
		t.Errorf("got %+v", o)
	}
}

func TestOnlyPointersToDifferentKnownObjectsPointApart(t *testing.T) {
	p := start()
	a := p.malloc("a").Address()
	for other, want := range map[sym.Value]bool{
		p.malloc("b").Address(): true, a.Plus(8): false, p.Zero: false, p.Symbol(point.Pointer, 0).Value: false,
	} {
		if got := p.heap.PointApart(a, other); got != want {
			t.Errorf("%v and %v: apart = %v", a, other, got)
		}
	}
}

package memory_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/ir"
)

func TestPrivateCopyLastsAsLongAsItsConstruct(t *testing.T) {
	p, x := start(), &ir.Local{Name: "x", Type: long}
	variables := p.heap.Activate(&ir.Function{Locals: []*ir.Local{x}}, 0)
	own, outer, inner := memory.Binding{Address: variables.Local(x).Address()}, p.malloc("outer"), p.malloc("inner")
	expect := func(want *memory.Object) {
		t.Helper()
		if got, _ := p.Resolve(variables.Current(own)); got != want {
			t.Errorf("x is in %s, want %s", got.Name, want.Name)
		}
	}
	endOuter := variables.Nest()
	variables.Rebound[own] = outer.Address()
	endInner := variables.Nest()
	expect(outer)
	variables.Rebound[own] = inner.Address()
	expect(inner)
	endInner()
	expect(outer)
	endOuter()
	expect(variables.Local(x))
}

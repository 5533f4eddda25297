package memory_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/memory"
)

func TestEachPathHasItsOwnAliasesUntilTheyJoin(t *testing.T) {
	p := start()
	table, x, y, last, i := p.malloc("table"), p.malloc("x"), p.malloc("y"), p.malloc("last"), p.anyIndex()
	var loaded *memory.Object
	holding := func(first *memory.Object) func(path) {
		return func(p path) {
			p.store(table, 0, first.Address())
			p.store(table, 8, last.Address())
			loaded, _ = p.Resolve(p.ReadPointer(table, i))
			if got := p.Aliases(loaded); !slices.Equal(got, []*memory.Object{first, last}) {
				t.Errorf("with %s in the table, table[i] has %d aliases", first.Name, len(got))
			}
		}
	}
	joined, _ := p.ifElse(holding(x), holding(y))

	if got := p.Aliases(loaded); len(got) > 0 {
		t.Errorf("the path before the fork has %d aliases", len(got))
	}
	if got := joined.Aliases(loaded); !slices.Equal(got, []*memory.Object{x, last, y}) {
		t.Errorf("the joined path has %d aliases, want x, last and y", len(got))
	}
}

func TestChoiceOfPointersMayBeEachOfThem(t *testing.T) {
	p := start()
	variable, x, y, z := p.malloc("p"), p.malloc("x"), p.malloc("y"), p.malloc("z")
	assign := func(o *memory.Object) func(path) { return func(p path) { p.store(variable, 0, o.Address()) } }
	p, _ = p.ifElse(assign(x), assign(y))
	p, _ = p.ifElse(nothing, assign(z))

	if got := p.Aliases(p.target(variable, 0)); !slices.Equal(got, []*memory.Object{x, y, z}) {
		t.Errorf("got %d aliases, want x, y and z", len(got))
	}
}

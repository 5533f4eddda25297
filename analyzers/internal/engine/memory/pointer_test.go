package memory_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
)

func TestResolveSplitsAPointerIntoObjectAndOffset(t *testing.T) {
	p := start()
	a, n := p.malloc("a"), p.NewAtom(sym.Symbol, 0).Value
	for _, c := range []struct {
		source          string
		pointer, offset sym.Value
		object          *memory.Object
	}{
		{"a", a.Address(), p.Zero, a},
		{"a + n", a.Address().Add(n), n, a},
		{"(c ? a : NULL) + 8", sym.Choose(p.NewBool(0), a.Address(), p.Zero).Plus(8), p.Int(8), a},
		{"NULL", p.Zero, nil, nil},
		{"a pointer that was never set", p.ReadPointer(a, p.Zero), nil, nil},
	} {
		if o, offset := p.Resolve(c.pointer); o != c.object || offset != c.offset {
			t.Errorf("%s: got %+v at %v", c.source, o, offset)
		}
	}
}

func TestEachReachableVisitsLiveStorageOnce(t *testing.T) {
	p := start()
	head, tail, freed := p.malloc("head"), p.malloc("tail"), p.malloc("freed")
	p.store(p.malloc("owner"), 0, head.Address())
	p.store(head, 0, tail.Address().Plus(8))
	for i, o := range []*memory.Object{head, freed, p.heap.Literal("text")} {
		p.store(tail, 8*int64(i), o.Address())
	}
	p.Set(freed, nil)

	var names []string
	p.EachReachable(head.Address(), func(o *memory.Object) { names = append(names, o.Name) })
	if !slices.Equal(names, []string{"head", "tail"}) {
		t.Errorf("visited %q", names)
	}
}

func TestASearchStopsAtTheFirstWantedObjectAndMayStartAnother(t *testing.T) {
	p := start()
	first, second, third := p.malloc("first"), p.malloc("second"), p.malloc("third")
	p.store(first, 0, second.Address())
	p.store(second, 0, third.Address())
	p.store(third, 0, first.Address())

	var asked []string
	found := p.Reaches(func(o *memory.Object) bool {
		asked = append(asked, o.Name)
		return p.Reaches(func(inner *memory.Object) bool { return inner == first }, o.Address()) && o == second
	}, first.Address(), first.Address())
	if !found || !slices.Equal(asked, []string{"first", "second"}) {
		t.Errorf("found is %v, after asking of %q", found, asked)
	}
}

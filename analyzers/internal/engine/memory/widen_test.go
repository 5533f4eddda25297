package memory_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

// loop runs "for (i = 0; i < 10; i++) a[i] = value(i)" as one arbitrary pass, and returns the new rows.
func (p path) loop(a *memory.Object, value func(i sym.Value) sym.Value) []*memory.Object {
	entry, i := p.fork(), p.NewAtom(sym.Counter, sym.Varying)
	i.Lo, i.Hi = p.Zero, p.Int(9)
	p.Write(a, memory.ScalarCell(i.Value.Times(8), 8, value(i.Value), false))
	return p.Generalise(entry.State, i, sym.Derived)
}

func TestLoopLeavesUnknownNumbersJustWhereItWrote(t *testing.T) {
	p := start()
	a := p.malloc("a")
	p.store(a, 72, p.One)
	p.store(a, 80, p.One)
	p.loop(a, func(i sym.Value) sym.Value { return i })
	if last, beyond := p.load(a, 72), p.load(a, 80); last.Flags != sym.Derived || beyond != p.One {
		t.Errorf("a[9] is %v with flags %b, and a[10] is %v", last, last.Flags, beyond)
	}
}

func TestLoopThatStoresZerosIsAFill(t *testing.T) {
	p := start()
	a := p.malloc("a")
	p.loop(a, func(sym.Value) sym.Value { return p.Zero })
	if last, beyond := p.load(a, 72), p.load(a, 80); last != p.Zero || !memory.IsUndefined(beyond) {
		t.Errorf("a[9] is %v, and a[10] is %v", last, beyond)
	}
}

func TestTableOfRowsInOneBlockKeepsEachPointer(t *testing.T) {
	p := start()
	rows, block := p.malloc("rows"), p.malloc("block")
	made := p.loop(rows, func(i sym.Value) sym.Value { return block.Address().Add(i.Times(100)) })
	if got := p.ReadPointer(rows, p.Int(3*8)); got != block.Address().Plus(300) || len(made) > 0 {
		t.Errorf("rows[3] is %v, and %d rows are new", got, len(made))
	}
}

func TestRowThatEachPassAllocatesIsReported(t *testing.T) {
	p := start()
	var row *memory.Object
	made := p.loop(p.malloc("rows"), func(sym.Value) sym.Value {
		row = p.malloc("row")
		return row.Address()
	})
	if !slices.Equal(made, []*memory.Object{row}) {
		t.Errorf("got %v", made)
	}
}

func TestWidenedPointerKeepsItsObjectIfThereIsJustOne(t *testing.T) {
	p := start()
	a, b := p.malloc("a"), p.malloc("b")
	if o, offset := p.Resolve(p.Widen(a.Address(), a.Address().Plus(8), sym.Derived)); o != a || !offset.Is(sym.Derived) {
		t.Errorf("a cursor in a leads to %+v at %v", o, offset)
	}
	swapped, _ := p.Resolve(p.Widen(a.Address(), b.Address(), sym.Derived))
	p.expectLoss(t, swapped, event.ChangedInLoop, 5, "")
}

package memory_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
)

// anyIndex returns the offset of an unknown element.
func (p path) anyIndex() sym.Value { return p.NewAtom(sym.Symbol, 0).Value.Times(8) }

func TestSameWriteAtAnUnknownIndexDoesNotMakeTwoObjectsEqual(t *testing.T) {
	p := start()
	a, b, i := p.malloc("a"), p.malloc("b"), p.anyIndex()
	p.store(a, 0, p.Int(1))
	p.store(b, 0, p.Int(5))
	p.Write(a, memory.ScalarCell(i, 8, p.Int(2), false))
	p.Write(b, memory.ScalarCell(i, 8, p.Int(2), false))

	first := p.load(a, 0)
	if first == p.load(b, 0) {
		t.Error("a[0], which is 1 or 2, is taken to equal b[0], which is 5 or 2")
	}
	if first != p.load(a, 0) {
		t.Error("two reads of a[0] differ")
	}
}

package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func TestAStoreWrapsAConstantAsItsTypeDoes(t *testing.T) {
	for _, c := range []struct {
		typ          ir.Type
		stored, want int64
	}{
		{ir.Type{Kind: ir.Int, Size: 1, Unsigned: true}, 257, 1},
		{ir.Type{Kind: ir.Int, Size: 1}, 255, -1},
		{ir.Type{Kind: ir.Int, Size: 4, Unsigned: true}, -1, 1<<32 - 1},
		{ir.Type{Kind: ir.Int, Size: 8}, 1 << 40, 1 << 40},
	} {
		p := newProgram()
		p.Data.Store(p.s, p.array.Address(), p.Int(c.stored), &c.typ, enginetest.At(1))
		if got := p.Data.Load(p.s, p.array.Address(), &c.typ, enginetest.At(2)); got != p.Int(c.want) {
			t.Errorf("%d in %+v is %v, want %d", c.stored, c.typ, got, c.want)
		}
	}
}

func TestCopyAndClearChangeJustTheirBuffer(t *testing.T) {
	p := newProgram()
	element := func(i int64) machine.Buffer {
		return machine.Buffer{Address: p.array.Address().Plus(4 * i), Size: p.Int(4)}
	}
	p.store(1, 41)
	p.Data.Copy(p.s, element(1), element(0))
	p.Data.Clear(p.s, element(0), nil)
	p.wantValue(t, 2, 0)
	p.Data.Copy(p.s, element(0), element(1))
	p.wantValue(t, 3, 41)
}

func TestAPointerThatIsStoredInAnUnknownPlaceEscapes(t *testing.T) {
	p := newProgram()
	p.Data.Store(p.s, p.Int(0x1000), p.array.Address(), nil, enginetest.At(1))
	if why := p.s.WhyUnknown(p.array); p.s.IsKnown(p.array) || why.Reason != event.UnknownPointer || why.At.Line != 1 {
		t.Errorf("known %v, loss %+v; want it lost to the pointer on line 1", p.s.IsKnown(p.array), why)
	}
}

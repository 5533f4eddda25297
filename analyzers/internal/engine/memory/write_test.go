package memory_test

import (
	"math/rand/v2"
	"testing"

	"omplint/analyzers/internal/engine/constraint"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func TestStoresFillsAndCopiesAgreeWithConcreteArrays(t *testing.T) {
	const words, steps = 6, 7 // too few steps for a chain of copies to be cut
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 300 {
		p := start()
		objects := [2]*memory.Object{p.malloc("a"), p.malloc("b")}
		var concrete [2][words]sym.Value // nil where nothing was written
		for range steps {
			to, length := random.IntN(2), 1+random.Int64N(words)
			lo, from := random.Int64N(words-length+1), random.Int64N(words-length+1)
			switch at := p.bytes(8*lo, 8*(lo+length)); random.IntN(3) {
			case 0:
				concrete[to][lo] = p.Int(1 + random.Int64N(1000))
				p.store(objects[to], 8*lo, concrete[to][lo])
			case 1:
				p.Write(objects[to], memory.Cell{Interval: at, Kind: memory.Zeros})
				for i := range length {
					concrete[to][lo+i] = p.Zero
				}
			default:
				source := random.IntN(2)
				p.CopyValues(objects[to], at, objects[source], p.Int(8*(from-lo)), nil)
				copy(concrete[to][lo:lo+length], concrete[source][from:])
			}
		}
		for i, o := range objects {
			for word, want := range concrete[i] {
				if got := p.load(o, 8*int64(word)); got != want && (want != nil || !memory.IsUndefined(got)) {
					t.Fatalf("round %d: %s[%d] is %v, want %v", round, o.Name, word, got, want)
				}
			}
		}
	}
}

func TestWriteAtAnUnknownIndexHidesWhatItMayHaveHit(t *testing.T) {
	p := start()
	a, i := p.malloc("a"), p.NewAtom(sym.Symbol, 0).Value
	p.store(a, 0, p.Int(1))
	p.Write(a, memory.ScalarCell(i.Times(8), 8, p.Int(2), false))

	if got := p.Read(a, i.Times(8), 8, false); got != p.Int(2) {
		t.Errorf("a[i] is %v", got)
	}
	if first, again := p.load(a, 0), p.load(a, 0); first.IsConst() || first != again {
		t.Errorf("a[0] is %v and then %v, want one unknown number", first, again)
	}
	p.Facts = p.Facts.Assume(sym.Compare(ir.Gt, i, p.Zero))
	if got := p.load(a, 0); got != p.Int(1) {
		t.Errorf("where i > 0, a[0] is %v", got)
	}
}

func TestPartlyOverwrittenScalarIsUnknown(t *testing.T) {
	p := start()
	a := p.malloc("a")
	p.store(a, 0, p.Int(1))
	p.Write(a, memory.ScalarCell(p.Int(4), 4, p.Int(2), false))
	if got := p.load(a, 0); got.IsConst() || memory.IsUndefined(got) {
		t.Errorf("got %v", got)
	}
}

func TestWriteReturnsThePointersThatItHides(t *testing.T) {
	p := start()
	holder, block := p.malloc("holder"), p.malloc("block")
	p.store(holder, 0, block.Address())
	if hidden := p.store(holder, 8, p.Zero); len(hidden) > 0 || !p.HoldsPointerTo(block) {
		t.Errorf("a write beside the pointer hid %+v", hidden)
	}
	if hidden := p.store(holder, 0, p.Zero); len(hidden) != 1 || hidden[0].Value != block.Address() || p.HoldsPointerTo(block) {
		t.Errorf("a write over the pointer hid %+v", hidden)
	}
}

func TestWriteDoesNotReviveADeadObject(t *testing.T) {
	p := start()
	a := p.malloc("a")
	p.Set(a, nil)
	if p.store(a, 0, p.One); p.Content(a) != nil || !p.load(a, 0).Is(sym.Havoc) {
		t.Errorf("it holds %+v", p.Content(a))
	}
}

func TestCopyBringsPointersAlongExceptOverThoseToKeep(t *testing.T) {
	p := start()
	from, to, copied, kept := p.malloc("from"), p.malloc("to"), p.malloc("copied"), p.malloc("kept")
	p.store(from, 16, copied.Address())
	p.store(from, 24, copied.Address())
	p.store(to, 8, kept.Address())
	p.CopyValues(to, p.bytes(0, 16), from, p.Int(16), func(memory.Cell) bool { return true })

	if p.target(to, 0) != copied || p.target(to, 8) != kept || len(p.Pointees(to, everywhere)) != 2 {
		t.Errorf("the copy holds %+v", p.Content(to).Cells)
	}
}

func TestTooManyValuesAreGivenUpWithALoss(t *testing.T) {
	p := start()
	a, block := p.malloc("a"), p.malloc("block")
	p.store(a, 0, block.Address())
	for i := range int64(500) {
		p.store(a, 8+8*i, p.One)
	}
	if got := p.load(a, 8); !got.Is(sym.Havoc) {
		t.Errorf("the oldest number is %v", got)
	}
	p.expectLoss(t, block, event.ValueLimit, 5, "block")
}

func TestLongChainOfCopiesIsGivenUpWithALoss(t *testing.T) {
	p := start()
	last := p.malloc("link")
	p.store(last, 0, p.One)
	for range 20 {
		next := p.malloc("link")
		p.CopyValues(next, constraint.Interval{}, last, p.Zero, nil)
		last = next
	}
	if got := p.load(last, 0); !got.Is(sym.Havoc) {
		t.Errorf("the number is %v", got)
	}
	p.expectLoss(t, p.target(last, 8), event.ValueLimit, 5, "link")
}

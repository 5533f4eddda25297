package memory_test

import (
	"slices"
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/point"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// mapped is an annotation that each escape must revise.
type mapped struct{}

func (mapped) OutlastsEscape() bool { return false }

func (mapped) IsInUse() bool { return true }

func TestInvalidatedObjectKeepsItsValuesAndItsFirstReason(t *testing.T) {
	p := start()
	a := p.malloc("a")
	p.store(a, 0, p.One)
	p.Invalidate(a, unseenCall)
	p.Update(a, func(c *memory.Content) { c.Annotation = mapped{} })
	p.Invalidate(a, p.Loss(event.NoModel))

	p.expectLoss(t, a, event.NoBody, 3, "a")
	if got, left := p.load(a, 0), p.Content(a).Annotation; got != p.One || left != nil {
		t.Errorf("a[0] is %v, with the annotation %v", got, left)
	}
}

func TestHavocLosesThePointersInItsInterval(t *testing.T) {
	p := start()
	holder, inside, outside := p.malloc("holder"), p.malloc("inside"), p.malloc("outside")
	p.store(holder, 0, inside.Address())
	p.store(holder, 8, outside.Address())
	p.Havoc(holder, p.bytes(0, 8), sym.Havoc, unseenCall)

	p.expectLoss(t, inside, event.NoBody, 3, "inside")
	p.expectLoss(t, p.target(holder, 0), event.NoBody, 3, "holder")
	if p.target(holder, 8) != outside || !p.IsKnown(outside) || !p.IsKnown(holder) {
		t.Error("more was lost than the interval")
	}
}

func TestHavocNumbersLeavesPointers(t *testing.T) {
	p := start()
	holder, block := p.malloc("holder"), p.malloc("block")
	p.store(holder, 0, block.Address())
	p.store(holder, 8, p.One)
	p.HavocNumbers(holder, everywhere, sym.Derived)

	if got := p.load(holder, 8); !got.Is(sym.Derived) {
		t.Errorf("the number is %v", got)
	}
	if p.target(holder, 0) != block || !p.IsKnown(block) {
		t.Error("the pointer was lost")
	}
}

func TestWhatAnUnknownPointerLeadsToHasItsReason(t *testing.T) {
	p := start()
	pointer := p.Symbol(point.Pointer, 0)
	p.heap.Explain(pointer.Value, unseenCall)
	p.heap.NameAfter(pointer, &ir.LocalAddr{Local: &ir.Local{Name: "grid"}})

	grid, _ := p.Resolve(pointer.Value)
	p.expectLoss(t, grid, event.NoBody, 3, "grid")
	p.expectLoss(t, p.target(grid, 16), event.NoBody, 3, "") // no variable has held it yet
}

func TestGlobalWithNoDefinitionIsUnknown(t *testing.T) {
	p := start()
	p.expectLoss(t, p.heap.Global(&ir.Global{ID: "g", Name: "g", Type: long, Span: line(1)}), event.NoDefinition, 1, "g")
}

func TestUnseenCodeReachesOnlyTheGlobalsThatItCanNameAndChange(t *testing.T) {
	p := start()
	global := func(name string, of *ir.Type, internal bool) *memory.Object {
		return p.heap.Global(&ir.Global{ID: ir.ID(name), Name: name, Type: of, Defined: true, Internal: internal})
	}
	written, untouched := global("written", long, false), global("untouched", long, false)
	static, constant := global("static", long, true), global("constant", &ir.Type{Kind: ir.Int, Const: true}, false)
	p.store(written, 0, p.One)
	p.store(static, 0, p.One)

	var givenUp []*memory.Object
	p.ExposeGlobals(unseenCall, func(o *memory.Object) { givenUp = append(givenUp, o) })
	if !slices.Equal(givenUp, []*memory.Object{written}) || !p.IsKnown(static) || !p.IsKnown(constant) {
		t.Errorf("gave up %d; static known = %v, constant known = %v", len(givenUp), p.IsKnown(static), p.IsKnown(constant))
	}
	p.expectLoss(t, untouched, event.NoBody, 3, "untouched")
}

package memory_test

import (
	"testing"

	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
)

func (p path) lose(o *memory.Object, lo, hi int64, reason event.LossReason, at int32) {
	p.Havoc(o, p.bytes(lo, hi), sym.Havoc, &event.Loss{Reason: reason, At: line(at)})
}

func TestPointerIsBlamedOnTheFirstLossSinceItWasKnown(t *testing.T) {
	p := start()
	s := p.malloc("s")
	p.lose(s, 0, 8, event.NoModel, 10)
	p.lose(s, 8, 16, event.NoModel, 11)
	p.store(s, 8, p.malloc("again").Address())
	p.lose(s, 0, 24, event.SteppedOver, 12)

	p.expectLoss(t, p.target(s, 0), event.NoModel, 10, "s")
	p.expectLoss(t, p.target(s, 8), event.SteppedOver, 12, "s")
	p.expectLoss(t, p.target(s, 16), event.SteppedOver, 12, "s")
}

func TestPointerThatOnePathLostIsBlamedOnThatLossAndNotOnTheJoin(t *testing.T) {
	p := start()
	global := p.malloc("global")
	p.Write(global, memory.Cell{Kind: memory.Zeros})
	p.store(global, 0, p.malloc("block").Address())
	lose := func(p path) { p.Havoc(global, everywhere, sym.Havoc, unseenCall) }

	for _, arms := range [][2]func(path){{lose, nothing}, {nothing, lose}} {
		joined, _ := p.ifElse(arms[0], arms[1])
		joined.expectLoss(t, joined.target(global, 0), event.NoBody, 3, "global")
	}
}

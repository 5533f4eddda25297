package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

func TestStorageMustNotDieWhileItIsMapped(t *testing.T) {
	p := newProgram()
	p.transfer(1, to).Map(p.s)
	p.Storage.Free(p.s, p.array.Address(), event.Freed, enginetest.At(2))
	p.wantFaults(t, "MappedDeath 2", "KeptReference 2")
	if p.s.Content(p.array) != nil {
		t.Error("the array outlives its free")
	}
}

func TestADeviceBlockLeaksWithItsLastPointer(t *testing.T) {
	p := newProgram()
	block := p.allocate(event.DeviceHeap, 8)
	block.Kind, block.Space = memory.DeviceOnly, p.Zero
	first, second := p.allocate(event.Variable, 8), p.allocate(event.Variable, 8)
	p.Data.Store(p.s, first.Address(), block.Address(), nil, enginetest.At(1))
	p.Data.Store(p.s, second.Address(), block.Address(), nil, enginetest.At(2))

	p.Data.Store(p.s, first.Address(), p.Zero, nil, enginetest.At(3))
	enginetest.WantFaults(t, p.Machine)
	p.Storage.Discard(p.s, second)
	if got := len(p.Journal.Log.DeviceLeaks); got != 1 {
		t.Errorf("%d leaks, want 1", got)
	}
}

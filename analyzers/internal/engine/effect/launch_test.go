package effect_test

import (
	"testing"

	"omplint/analyzers/internal/engine/effect"
	"omplint/analyzers/internal/engine/enginetest"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/internal/event"
)

func TestAKernelsWriteToItsOwnCopyOfAScalarIsMissedByTheHost(t *testing.T) {
	p := newProgram()
	p.store(1, 41)
	var private *memory.Object
	p.s = p.Launch(p.s, effect.Launch{
		Directive: enginetest.Directive(2), Device: p.Zero,
		Bind: func(s *machine.State) []*memory.Object {
			private = p.Storage.Allocate(s, event.Storage{Class: event.Variable}, p.Int(4))
			p.Kernel.PrivateScalars = []machine.PrivateScalar{{Copy: private, Address: p.array.Address(), Size: p.Int(4), Site: enginetest.Site(2, "a")}}
			return []*memory.Object{private}
		},
		Body: func(s *machine.State) *machine.State {
			p.Data.Store(s, private.Address(), p.Int(42), enginetest.Int, enginetest.At(3))
			return s
		},
	})
	if p.Kernel != nil || p.s.Content(private) != nil {
		t.Error("the kernel or its storage outlives the launch")
	}
	p.wantValue(t, 4, 41)
	p.wantFaults(t, "BadRead 4")
	if got := p.Journal.Log.BadReads[0].Cause; got != event.Firstprivate {
		t.Errorf("the cause is %d, want the private copy", got)
	}
}

package machine_test

import (
	"testing"

	"omplint/analyzers/internal/engine/machine"
)

func TestRestoreRepeatsTheSymbolsAndLeaveGoesOnToNewOnes(t *testing.T) {
	m, _ := start()
	outside := m.Scope
	construct := func(end func(machine.Scope)) (repeats bool) {
		m.Kernel = &machine.Kernel{}
		inside := m.Unknown(long)
		if end(outside); m.Kernel != nil {
			t.Error("the kernel outlasts its construct")
		}
		return m.Unknown(long) == inside
	}
	if restored, left := construct(m.Restore), construct(m.Leave); !restored || left {
		t.Errorf("a symbol repeats after Restore = %v, after Leave = %v", restored, left)
	}
}

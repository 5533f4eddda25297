package exec

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// This file tells the ledger of loops, and of the code that no path is sent through.

// isInLedger reports whether a loop may make copies.
func (r *loopRun) isInLedger() bool {
	return r.loop.Traits&flow.Offloads != 0 && !r.IsOnDevice()
}

func (r *loopRun) describeForLedger() ledger.Loop {
	l := r.loop
	described := ledger.Loop{TransferLoop: event.TransferLoop{Function: r.FunctionName()}}
	described.Exits, described.Escapes = r.graph.ExitsOf(l.Loop)
	if _, described.TestsFirst = loopTest(r.graph, l.Loop); len(described.Exits) > 0 {
		described.Test = described.Exits[0]
	}
	if l.Trips != nil && !l.Breaks {
		described.Trips = l.Trips
		described.Passes, _ = l.Trips.Format(func(a *sym.Atom) string { return a.Name })
	}
	return described
}

// passOver notes what the program may read on its way from a doomed block to its end.
func (w *walk) passOver(s *machine.State, doomed *ir.Block) {
	if !w.Ledger.Watches() || w.IsOnDevice() {
		return
	}
	var pointers []sym.Value
	for _, v := range w.Flow.StorageNamedFrom(w.graph, doomed) {
		if v.Global != nil {
			pointers = append(pointers, w.Heap.Global(v.Global).Address())
		} else if o := w.Variables.Objects()[v.Local.Index]; o != nil {
			pointers = append(pointers, o.Address())
		}
	}
	w.Accesses.MayReadAll(s, pointers)
}

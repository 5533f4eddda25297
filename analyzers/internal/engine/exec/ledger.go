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
	w.Accesses.MayUseAll(s, w.addressesOf(s, w.Flow.StorageNamedFrom(w.graph, doomed)), ledger.Reads)
}

// leaveOut notes what the code of a kernel may do that is reached only by way of a block, to which no path goes. The
// test before it may have been decided by one caller's arguments, or by a guess at the number of threads.
func (x *Interpreter) leaveOut(s *machine.State, g *flow.Graph, start *ir.Block) {
	if x.IsOnDevice() {
		named := x.Flow.StorageNamedUnder(g, start)
		x.Accesses.UseAll(s, x.addressesOf(s, named.Read), ledger.Reads)
		x.Accesses.UseAll(s, x.addressesOf(s, named.Written), ledger.Reads|ledger.Writes)
	}
}

func (x *Interpreter) addressesOf(s *machine.State, variables []flow.Variable) (addresses []sym.Value) {
	for _, v := range variables {
		if v.Global != nil {
			addresses = append(addresses, x.Heap.Global(v.Global).Address())
		} else if x.Variables.Objects()[v.Local.Index] != nil {
			addresses = append(addresses, x.Probe(s, v.Address()))
		}
	}
	return addresses
}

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

// enterInLedger notes that a loop begins. The function that it returns notes the ways out of it.
func (r *loopRun) enterInLedger(s *machine.State) (leave func([]edge)) {
	described := r.describeForLedger(s)
	end := r.Ledger.StartLoop(described)
	return func(exits []edge) {
		// What comes before a break runs later, but would be inside a region around the loop.
		named := r.Flow.StorageNamedBeforeLeaving(r.graph, r.loop.Loop)
		for _, exit := range exits {
			described.Escapes = described.Escapes || exit.to == nil || r.loop.UnwindsTo(exit.to)
			if r.Ledger.Watches() {
				r.useNamed(exit.state, named)
			}
		}
		end()
	}
}

func (r *loopRun) describeForLedger(s *machine.State) *ledger.Loop {
	l := r.loop
	described := &ledger.Loop{TransferLoop: event.TransferLoop{Function: r.FunctionName()}, DefaultDevice: s.DefaultDevice}
	described.Exits, described.Escapes = r.graph.ExitsOf(l.Loop)
	if _, described.TestsFirst = loopTest(r.graph, l.Loop); len(described.Exits) > 0 {
		described.Test = described.Exits[0]
	}
	described.AlwaysRuns = l.Trips != nil && s.Facts.Decide(sym.Compare(ir.Le, l.Trips, r.Zero)) == sym.No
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
		x.useNamed(s, x.Flow.StorageNamedUnder(g, start))
	}
}

func (x *Interpreter) useNamed(s *machine.State, named *flow.Named) {
	x.Accesses.UseAll(s, x.addressesOf(s, named.Read), ledger.Reads)
	x.Accesses.UseAll(s, x.addressesOf(s, named.Written), ledger.Reads|ledger.Writes)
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

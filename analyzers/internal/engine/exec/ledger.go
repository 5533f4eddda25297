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

// addToLedger notes that a loop begins. The function that it returns notes the ways out of it.
func (r *loopRun) addToLedger(s *machine.State) (leave func([]edge)) {
	ways := r.Flow.ExitsOf(r.graph, r.loop.Loop)
	described := r.describeForLedger(s, ways)
	end := r.Ledger.StartLoop(described)
	return func(exits []edge) {
		for _, exit := range exits {
			described.Escapes = described.Escapes || exit.to == nil || ways.Unwinds[exit.to]
			// What comes before a break runs later, but would be inside a region around the loop.
			if r.Ledger.Watches() {
				r.useNamed(exit.state, ways.Named)
			}
		}
		end()
	}
}

func (r *loopRun) describeForLedger(s *machine.State, ways *flow.Exits) *ledger.Loop {
	l := r.loop
	described := &ledger.Loop{TransferLoop: event.TransferLoop{Function: r.FunctionName()}, DefaultDevice: s.DefaultDevice}
	described.Exits, described.Escapes = ways.Tests, ways.Escapes
	if _, described.TestsFirst = loopTest(r.graph, l.Loop); len(described.Exits) > 0 {
		described.Test = described.Exits[0]
	}
	described.AlwaysRuns = l.Trips != nil && s.Facts.Decide(sym.Compare(ir.Le, l.Trips, r.Zero)) == sym.No
	if l.Trips != nil && !l.Breaks {
		described.Trips, described.Passes = l.Trips, l.Trips.Spell()
	}
	return described
}

// noteReadsBeforeHalt notes what the program may read between a doomed block, which is not executed, and its halt.
func (w *walk) noteReadsBeforeHalt(s *machine.State, doomed *ir.Block) {
	if !w.Ledger.Watches() || w.IsOnDevice() {
		return
	}
	w.Accesses.UseAll(s, w.addressesOf(s, w.Flow.StorageNamedFrom(w.graph, doomed)), ledger.Reads)
}

// noteUnreachedCode notes what a kernel may do in the code behind a block that no path enters. The test
// before it may have been decided by one caller's arguments, or by a guess at the number of threads.
func (x *Interpreter) noteUnreachedCode(s *machine.State, g *flow.Graph, start *ir.Block) {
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

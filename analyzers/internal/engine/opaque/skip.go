package opaque

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/ledger"
	"omplint/analyzers/internal/engine/machine"
	"omplint/analyzers/internal/engine/memory"
	"omplint/analyzers/internal/engine/sym"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// Skipped is a call of any one of some functions that are in sight but are not followed.
func (x *Calls) Skipped(s *machine.State, call *machine.Call, why *event.Loss, functions []*ir.Function) {
	var traits flow.Traits
	for _, f := range functions {
		traits |= x.Flow.Traits(f)
	}
	reshapes := traits&(flow.Lasts|flow.StoresPointers) != 0 || traits&flow.Waits != 0 && x.Heap.HasBlocks
	var pointersLost *event.Loss
	if x.RunsInDeviceMemory() {
		x.Miss(why)
	} else if reshapes {
		pointersLost = why
	}
	all := *call
	all.Args = slices.Concat(call.Args, x.changeableGlobals(s, functions))
	given := x.handed(s, all.Args)
	x.mayUseQueues(s, given, call.Span)
	x.mayRead(given)
	x.Accesses.MayUseAll(s, valuesOf(all.Args), ledger.Reads|ledger.Writes)
	for _, arg := range all.Args {
		if isText(arg) {
			continue
		}
		if x.ClobberIndirect(s, arg.Value); traits&flow.Offloads != 0 {
			x.Seeds.HandOver(s.Memory(), arg.Value)
		}
		if pointersLost != nil {
			s.Escape(arg.Value, why)
		} else if traits&flow.Offloads != 0 {
			s.EachReachable(arg.Value, func(o *memory.Object) { s.Devices().ForgetWhichIsNewer(o.Host()) })
		}
	}
	x.clobberArguments(s, &all, pointersLost)
	x.unknownResult(s, call, why, false)
}

// Computes is a call that does no more than compute numbers, for its result and in what it is given.
func (x *Calls) Computes(s *machine.State, call *machine.Call) {
	why := call.Loss(event.SteppedOver)
	x.clobberArguments(s, call, nil)
	x.unknownResult(s, call, why, false)
}

func (x *Calls) changeableGlobals(s *machine.State, functions []*ir.Function) (args []machine.Argument) {
	for _, f := range functions {
		for _, g := range x.Flow.Globals(f) {
			if !g.Type.IsReadOnly() {
				args = append(args, machine.Argument{Value: x.GlobalAddress(s, g), Type: &ir.Type{Kind: ir.Pointer, Elem: g.Type}})
			}
		}
	}
	return args
}

// ReachesTracked reports whether a call of f can reach storage that is mapped, stale or in use by
// a pending operation, so that a fault may lie in it.
func (x *Calls) ReachesTracked(s *machine.State, call *machine.Call, f *ir.Function) bool {
	return x.reaches(s, call, f, func(o *memory.Object) bool {
		return o.IsCopy() || s.Devices().Usage(o).IsTracked() || s.Pending().Touches(o)
	})
}

// ReachesUnsettled reports whether a call of f can reach storage that the host must not use as it is.
func (x *Calls) ReachesUnsettled(s *machine.State, call *machine.Call, f *ir.Function) bool {
	return x.reaches(s, call, f, func(o *memory.Object) bool { return len(s.Devices().Usage(o).Stale) > 0 || s.Pending().Touches(o) })
}

func (x *Calls) reaches(s *machine.State, call *machine.Call, f *ir.Function, isWanted func(*memory.Object) bool) bool {
	var pointers []sym.Value
	for _, arg := range call.Args {
		pointers = append(pointers, arg.Value)
	}
	for _, global := range x.Flow.Globals(f) {
		pointers = append(pointers, x.Heap.Global(global).Address())
	}
	return s.Reaches(isWanted, pointers...)
}

package openmp

import (
	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func isOffload(d *ir.Directive) bool {
	return d.Has(ir.Target) || d.Has(ir.TargetData) || d.Has(ir.TargetEnterData) || d.Has(ir.TargetExitData) || d.Has(ir.TargetUpdate)
}

// endsInBarrier reports whether d shares out work among the present team, and then waits for it.
func endsInBarrier(d *ir.Directive) bool {
	shares := d.Has(ir.For) || d.Has(ir.Sections) || d.Has(ir.Single) || d.Has(ir.Scope) || d.Has(ir.Loop)
	return shares && d.Clause(ir.Nowait) == nil
}

// Traits returns what a directive does by itself, without its body.
func Traits(d *ir.Directive) (traits flow.Traits) {
	if isOffload(d) || d.Has(ir.Task) {
		traits |= flow.Offloads
	}
	if d.Has(ir.Task) || d.Has(ir.TargetEnterData) || d.Has(ir.TargetExitData) || traits != 0 && d.Clause(ir.Nowait) != nil {
		traits |= flow.Lasts
	}
	if d.Has(ir.TargetData) || d.Has(ir.TargetEnterData) {
		traits |= flow.Maps
	}
	if d.Has(ir.Target) || d.Has(ir.Task) || traits != 0 && d.Clause(ir.Nowait) != nil {
		traits |= flow.Launches
	}
	startsTeam := d.Has(ir.Parallel) || d.Has(ir.Teams) || d.Has(ir.Target)
	if d.Has(ir.Taskwait) || d.Has(ir.Barrier) || d.Has(ir.Interop) || endsInBarrier(d) && !startsTeam || d.Clause(ir.Depend) != nil {
		traits |= flow.Waits
	}
	return traits
}

// Describe returns the kernel or the transfer that a directive is, if it is one.
func Describe(d *ir.Directive) (event.Offload, bool) {
	o := event.Offload{Kind: event.DataDirective, Span: d.Span, Name: d.Name}
	if d.Has(ir.Target) {
		o.Kind = event.KernelLaunch
	}
	return o, isOffload(d)
}

package openmp_test

import (
	"testing"

	"omplint/analyzers/internal/engine/flow"
	"omplint/analyzers/internal/engine/openmp"
	"omplint/internal/event"
	"omplint/internal/ir"
)

func directive(construct ir.Construct, clauses ...ir.ClauseKind) *ir.Directive {
	d := &ir.Directive{Constructs: []ir.Construct{construct}}
	for _, kind := range clauses {
		d.Clauses = append(d.Clauses, &ir.Clause{Kind: kind})
	}
	return d
}

func TestTraitsSayWhatADirectiveMayDo(t *testing.T) {
	for text, c := range map[string]struct {
		d    *ir.Directive
		want flow.Traits
	}{
		"target":            {directive(ir.Target), flow.Offloads | flow.Launches},
		"target nowait":     {directive(ir.Target, ir.Nowait), flow.Offloads | flow.Lasts | flow.Launches},
		"target depend":     {directive(ir.Target, ir.Depend), flow.Offloads | flow.Waits | flow.Launches},
		"target data":       {directive(ir.TargetData), flow.Offloads | flow.Maps},
		"target enter data": {directive(ir.TargetEnterData), flow.Offloads | flow.Lasts | flow.Maps},
		"target exit data":  {directive(ir.TargetExitData), flow.Offloads | flow.Lasts},
		"task":              {directive(ir.Task), flow.Offloads | flow.Lasts | flow.Launches},
		"taskwait":          {directive(ir.Taskwait), flow.Waits},
		"barrier":           {directive(ir.Barrier), flow.Waits},
		"single":            {directive(ir.Single), flow.Waits},
		"parallel for":      {&ir.Directive{Constructs: []ir.Construct{ir.Parallel, ir.For}}, 0},
		"for nowait":        {directive(ir.For, ir.Nowait), 0},
	} {
		if got := openmp.Traits(c.d); got != c.want {
			t.Errorf("%s has the traits %b, want %b", text, got, c.want)
		}
	}
}

func TestOnlyTargetConstructsAreKernelsOrTransfers(t *testing.T) {
	offloads := map[ir.Construct]event.OffloadKind{
		ir.Target: event.KernelLaunch, ir.TargetData: event.DataDirective, ir.TargetUpdate: event.DataDirective,
		ir.TargetEnterData: event.DataDirective, ir.TargetExitData: event.DataDirective,
	}
	for construct := range ir.Interop + 1 {
		want, isOffload := offloads[construct]
		if got, ok := openmp.Describe(directive(construct)); ok != isOffload || ok && got.Kind != want {
			t.Errorf("construct %d is of kind %d, %v; want %d, %v", construct, got.Kind, ok, want, isOffload)
		}
	}
}

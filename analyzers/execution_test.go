package analyzers

import (
	"slices"
	"testing"

	"omplint/internal/ir"
	"omplint/internal/model"
)

func TestOnlyProgramsThatOffloadAreExecuted(t *testing.T) {
	directive := func(c ir.Construct, inner ...ir.Instr) ir.Instr {
		return &ir.Directive{Constructs: []ir.Construct{c}, Body: &ir.Graph{Blocks: []*ir.Block{{Instrs: inner}}}}
	}
	call := func(name string, arity int) ir.Instr {
		params := slices.Repeat([]*ir.Type{{Kind: ir.Pointer, Elem: &ir.Type{Kind: ir.Void}}}, arity)
		return &ir.Call{Callee: &ir.Callee{ID: ir.ID(name), Name: name, Params: params, System: true}}
	}
	for name, test := range map[string]struct {
		instr ir.Instr
		want  bool
	}{
		"host threads":     {directive(ir.Parallel), false},
		"a nested task":    {directive(ir.Parallel, directive(ir.Task)), true},
		"an update":        {directive(ir.TargetUpdate), true},
		"malloc":           {call("malloc", 1), false},
		"a blocking send":  {call("MPI_Send", 6), false},
		"an unknown call":  {&ir.Call{}, false},
		"a pending send":   {call("MPI_Isend", 7), true},
		"device memory":    {call("omp_target_alloc", 2), true},
		"a call into CUDA": {call("cudaFree", 1), true},
	} {
		body := &ir.Graph{Blocks: []*ir.Block{{Instrs: []ir.Instr{test.instr}}}}
		program := &ir.Program{Functions: map[ir.ID]*ir.Function{"f": {Body: body}}}
		if got := offloads(program, model.Standard()); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

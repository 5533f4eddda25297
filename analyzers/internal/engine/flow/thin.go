package flow

import (
	"slices"

	"omplint/internal/ir"
)

// IsThin reports whether f may be a mere wrapper: it has no loop and no kernel, and calls no function that
// uses a device from more than one place.
func (p *Program) IsThin(f *ir.Function) bool {
	thin, known := p.thin[f]
	if known {
		return thin
	}
	var called []string
	thin = f.Role == ir.Ordinary && len(p.Graph(f.Body).Loops) == 0
	f.Body.Instrs(func(instr ir.Instr) {
		call, isCall := instr.(*ir.Call)
		traits := p.ownTraits(instr)
		p.eachCallee(instr, func(callee *ir.Function) { traits |= p.traits[callee] })
		if traits&(Offloads|Allocates|Waits) == 0 {
			return
		}
		if !isCall || call.Callee == nil || len(call.Args) > 0 && ir.KernelAt(call.Args[0].Value) != nil || slices.Contains(called, call.Callee.Name) {
			thin = false
			return
		}
		called = append(called, call.Callee.Name)
	})
	p.thin[f] = thin
	return thin
}

// IsLauncher reports whether f launches a kernel for a callable that the program gives it, as a parallel_for
// does. To its user each call of f is a kernel.
func (p *Program) IsLauncher(f *ir.Function) bool {
	launches, known := p.launchers[f]
	if known || f == nil {
		return launches
	}
	p.launchers[f] = false // for a recursive call
	f.Body.Instrs(func(instr ir.Instr) {
		call, ok := instr.(*ir.Call)
		if !ok || call.Callee == nil || !slices.ContainsFunc(call.Args, func(arg ir.Arg) bool { return takesCallable(f, RecordAt(arg.Type)) }) {
			return
		}
		launches = launches || ir.KernelAt(call.Args[0].Value) != nil || p.IsLauncher(p.program.Functions[call.Callee.ID])
	})
	p.launchers[f] = launches && len(p.callers[f]) > 0
	return p.launchers[f]
}

// takesCallable reports whether a record, which may be nil, can be called and is the class of a parameter of f.
func takesCallable(f *ir.Function, record *ir.Record) bool {
	return record != nil && (record.Invoke != nil || len(record.Operators) > 0) && slices.ContainsFunc(f.Callee.Params, func(t *ir.Type) bool {
		return RecordAt(t) != nil && RecordAt(t).ID == record.ID && (!f.Callee.Method || t != f.Callee.Params[0])
	})
}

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
		if !isCall || call.Callee == nil || len(call.Args) > 0 && KernelAt(call.Args[0].Value) != nil || slices.Contains(called, call.Callee.Name) {
			thin = false
			return
		}
		called = append(called, call.Callee.Name)
	})
	p.thin[f] = thin
	return thin
}

// KernelAt returns the kernel whose address an expression is, or nil.
func KernelAt(e ir.Expr) *ir.Callee {
	if addr, ok := e.(*ir.FuncAddr); ok && addr.Callee.Space == ir.KernelFunction {
		return addr.Callee
	}
	return nil
}

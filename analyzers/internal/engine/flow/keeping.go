package flow

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// KeepsMappings reports whether anything may keep storage mapped from one kernel to the next: a
// data construct, an association, or code that is not in sight.
func (p *Program) KeepsMappings() bool {
	if p.keeps == nil {
		keeps := p.program.Main == nil
		for _, f := range p.Functions {
			f.Body.Instrs(func(instr ir.Instr) { keeps = keeps || p.keepsMapping(instr) })
		}
		p.keeps = &keeps
	}
	return *p.keeps
}

// HasDataConstructs reports whether any directive in sight keeps storage mapped from one kernel to the next.
func (p *Program) HasDataConstructs() bool {
	if p.maps == nil {
		p.maps = new(slices.ContainsFunc(p.Functions, func(f *ir.Function) bool { return p.traits[f]&Maps != 0 }))
	}
	return *p.maps
}

func (p *Program) keepsMapping(instr ir.Instr) bool {
	switch instr := instr.(type) {
	case *ir.Directive:
		return p.directiveTraits(instr)&Maps != 0
	case *ir.Call:
		if instr.Callee == nil {
			return true
		}
		if f := p.Model(instr.Callee); f != nil {
			return slices.ContainsFunc(f.Effects, func(e model.Effect) bool {
				_, associates := e.Action.(model.Associate)
				block, allocates := e.Action.(model.Allocate)
				return associates || allocates && block.Memory == model.ForeignMemory
			})
		}
		return !instr.Callee.System && !instr.Virtual && p.program.Functions[instr.Callee.ID] == nil
	}
	return false
}

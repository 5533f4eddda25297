package survey

import "omplint/internal/ir"

// A cue is one thing that a walk attends to: a load of a number from memory, an instruction, or, with
// neither, the value that its block returns.
type cue struct {
	block *ir.Block
	read  *ir.Load
	instr ir.Instr
}

// script lists the cues of one of the function's graphs. It spares each activation the search for them.
func (s *shape) script(g *ir.Graph) []cue {
	cues, known := s.scripts[g]
	if known {
		return cues
	}
	for _, b := range g.Blocks {
		noteReads := func(e ir.Expr) {
			ir.Inspect(e, func(e ir.Expr) {
				if load, ok := e.(*ir.Load); ok && localAt(load.Addr) == nil && !load.Type.IsPointer() {
					cues = append(cues, cue{block: b, read: load})
				}
			})
		}
		for _, instr := range b.Instrs {
			if ir.Operands(instr, noteReads); s.mayUseStorage(instr) {
				cues = append(cues, cue{block: b, instr: instr})
			}
		}
		switch exit := b.Exit.(type) {
		case *ir.Branch:
			noteReads(exit.Cond)
		case *ir.Return:
			if noteReads(exit.Value); exit.Value != nil {
				cues = append(cues, cue{block: b})
			}
		}
	}
	s.scripts[g] = cues
	return cues
}

func (s *shape) mayUseStorage(instr ir.Instr) bool {
	switch instr := instr.(type) {
	case *ir.Begin, *ir.End:
		return false
	case *ir.Store:
		return !s.isVariable(instr.Addr)
	}
	return true
}

// isVariable reports whether an address is that of a variable which is not in memory.
func (s *shape) isVariable(addr ir.Expr) bool {
	local := localAt(addr)
	return local != nil && !s.variables[local.Index].inMemory
}

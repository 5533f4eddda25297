package flow

import (
	"cmp"
	"maps"
	"slices"

	"omplint/internal/ir"
)

// This file answers questions about a function together with all its callees.

// Globals returns the globals that f and its callees may change, by ID.
func (p *Program) Globals(f *ir.Function) []*ir.Global {
	if known, ok := p.globals[f]; ok {
		return known
	}
	found, seen := map[ir.ID]*ir.Global{}, map[*ir.Function]bool{}
	var visit func(*ir.Function)
	visit = func(f *ir.Function) {
		if seen[f] {
			return
		}
		seen[f] = true
		for _, g := range p.globalsChangedIn(f) {
			found[g.ID] = g
		}
		p.EachCallee(f, visit)
	}
	visit(f)
	p.globals[f] = slices.SortedFunc(maps.Values(found), func(g, h *ir.Global) int { return cmp.Compare(g.ID, h.ID) })
	return p.globals[f]
}

func (p *Program) globalsChangedIn(f *ir.Function) []*ir.Global {
	changed, known := p.ownGlobals[f]
	if known {
		return changed
	}
	// A number that is only loaded does not change.
	mentions := map[*ir.Global]int{}
	f.Body.Exprs(func(e ir.Expr) {
		if addr, ok := e.(*ir.GlobalAddr); ok {
			mentions[addr.Global]++
		} else if load, ok := e.(*ir.Load); ok && load.Type.Kind != ir.Pointer {
			if addr, ok := load.Addr.(*ir.GlobalAddr); ok {
				mentions[addr.Global]--
			}
		}
	})
	for g, n := range mentions {
		if n > 0 {
			changed = append(changed, g)
		}
	}
	p.ownGlobals[f] = changed
	return changed
}

// NamesStorage reports whether f or a callee may reach storage that it is not given: a variable of the
// device's, or whatever a function that is not in sight does.
func (p *Program) NamesStorage(f *ir.Function) bool {
	names, known := p.namesStorage[f]
	if known {
		return names
	}
	p.namesStorage[f] = false // for a recursive call
	f.Body.Exprs(func(e ir.Expr) {
		if addr, ok := e.(*ir.GlobalAddr); ok {
			g := addr.Global
			names = names || g.Type.MayHoldPointers() || !g.Type.IsReadOnly() && g.Space != ir.SharedMemory
		}
	})
	f.Body.Instrs(func(instr ir.Instr) {
		if call, ok := instr.(*ir.Call); ok {
			names = names || call.Callee == nil || call.Virtual || !call.Callee.System && call.Callee.ID != ir.UnknownFunction && p.program.Functions[call.Callee.ID] == nil
		}
	})
	p.EachCallee(f, func(callee *ir.Function) { names = names || p.NamesStorage(callee) })
	p.namesStorage[f] = names
	return names
}

// OffloadsWithin reports whether f offloads or allocates on a device within so many nested calls.
func (p *Program) OffloadsWithin(f *ir.Function, calls int) (found bool) {
	f.Body.Instrs(func(instr ir.Instr) {
		if found = found || p.ownTraits(instr)&(Offloads|Allocates) != 0; !found {
			p.eachCallee(instr, func(callee *ir.Function) {
				found = found || p.traits[callee]&(Offloads|Allocates) != 0 && (p.IsLauncher(callee) || calls > 0 && p.OffloadsWithin(callee, calls-1))
			})
		}
	})
	return found
}

// maxSize is where Size stops counting.
const maxSize = 1 << 20

// Size estimates the instructions that a call of f executes, if each of its calls is made once.
func (p *Program) Size(f *ir.Function) int {
	size, known := p.sizes[f]
	if !known {
		p.sizes[f] = 0 // for a recursive call
		f.Body.Instrs(func(instr ir.Instr) {
			largest := 0
			p.eachCallee(instr, func(callee *ir.Function) { largest = max(largest, p.Size(callee)) })
			size = min(size+1+largest, maxSize)
		})
		p.sizes[f] = size
	}
	return size
}

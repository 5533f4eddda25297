package races

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// program answers what the text alone tells, for all kernels.
type program struct {
	*ir.Program
	flow    *flow.Program
	changes map[*ir.Block][]flow.Variable
	plain   map[*ir.Function]bool
	// transformations holds the pragmas that reorder a nest of loops, which the IR leaves out.
	transformations []ir.Span
	// owners holds, by name, the variables of which a pragma gives each team or thread its own copy.
	owners map[string]level
}

func newProgram(linked *ir.Program, described *flow.Program) *program {
	p := &program{Program: linked, flow: described, changes: map[*ir.Block][]flow.Variable{}, plain: map[*ir.Function]bool{}, owners: map[string]level{}}
	for _, unit := range linked.Units {
		for _, pragma := range unit.Pragmas {
			switch pragma.Name {
			case "tile", "stripe", "interchange", "fuse", "split":
				p.transformations = append(p.transformations, pragma.Span)
			}
			for _, name := range pragma.Privatises {
				if p.owners[name] = event.Threads; pragma.Name == "groupprivate" {
					p.owners[name] = event.Teams
				}
			}
		}
	}
	return p
}

// transformsLoops reports whether a kernel shares out other loops than those that it has in the IR.
func (p *program) transformsLoops(kernel *ir.Directive) bool {
	return slices.ContainsFunc(p.transformations, func(at ir.Span) bool {
		return at.File == kernel.Span.File && kernel.Span.Line <= at.Line && at.Line <= kernel.End.EndLine
	})
}

// rootOf returns the variable in which an address lies, if it lies in one.
func rootOf(addr ir.Expr) flow.Variable {
	switch addr := addr.(type) {
	case *ir.Member:
		return rootOf(addr.Base)
	case *ir.Index:
		return rootOf(addr.Base)
	}
	return flow.VariableAt(addr)
}

// changedBy lists the variables that a block assigns or takes the address of, in its directives too.
func (p *program) changedBy(b *ir.Block) []flow.Variable {
	changed, known := p.changes[b]
	if known {
		return changed
	}
	// A variable is unchanged if each mention of it is a load.
	mentions := map[flow.Variable]int{}
	b.Exprs(func(e ir.Expr) {
		if load, ok := e.(*ir.Load); ok {
			mentions[rootOf(load.Addr)]--
		} else if v := flow.VariableAt(e); v.IsValid() {
			if mentions[v]++; !slices.Contains(changed, v) {
				changed = append(changed, v)
			}
		}
	})
	changed = slices.DeleteFunc(changed, func(v flow.Variable) bool { return mentions[v] == 0 || v.Local != nil && v.Local.Register })
	p.changes[b] = changed
	return changed
}

// isPlain reports whether f can reach nothing but what it is given, and has no directive.
func (p *program) isPlain(f *ir.Function) bool {
	plain, known := p.plain[f]
	if known {
		return plain
	}
	p.plain[f], plain = false, true
	f.Body.Exprs(func(e ir.Expr) {
		if addr, ok := e.(*ir.GlobalAddr); ok && !addr.Global.Type.IsReadOnly() {
			plain = false
		}
	})
	f.Body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Directive:
			plain = false
		case *ir.Call:
			if callee := p.bodyOf(instr); callee != nil {
				plain = plain && p.isPlain(callee)
			} else {
				plain = plain && instr.Callee != nil && instr.Callee.System && len(instr.Args) > 0 && instr.Callee.Result.IsScalar()
			}
		}
	})
	p.plain[f] = plain
	return plain
}

// bodyOf returns the function that a call is sure to run, unless that has a model or is not in sight.
func (p *program) bodyOf(call *ir.Call) *ir.Function {
	if call.Callee == nil || call.Virtual || p.flow.Model(call.Callee) != nil || len(p.flow.Overriders(call.Callee)) > 0 {
		return nil
	}
	if f := p.Functions[call.Callee.ID]; f != nil && !f.HidesDeviceCode {
		return f
	}
	return nil
}

// hasDirective reports whether a graph, or a function that it calls, has a directive that matches.
func (p *program) hasDirective(g *ir.Graph, match func(*ir.Directive) bool) bool {
	seen := map[*ir.Function]bool{}
	var search func(*ir.Graph) bool
	search = func(g *ir.Graph) (found bool) {
		g.Instrs(func(instr ir.Instr) {
			switch instr := instr.(type) {
			case *ir.Directive:
				found = found || match(instr)
			case *ir.Call:
				if f := p.bodyOf(instr); f != nil && !found && !seen[f] && !p.isPlain(f) {
					seen[f] = true
					found = search(f.Body)
				}
			}
		})
		return found
	}
	return search(g)
}

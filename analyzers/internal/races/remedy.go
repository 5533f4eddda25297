package races

import (
	"slices"

	"omplint/analyzers/internal/engine/flow"
	"omplint/internal/event"
	"omplint/internal/ir"
)

// remedy returns the clause that is sure to mend a race on a scalar variable, or nil. It goes by all the text
// of the constructs, and not by the sample.
func (x *execution) remedy(c conflict) *event.SharingClause {
	b, constructs := c.write.block, c.write.constructs
	if !b.isScalar() || c.write.frame.caller != nil || b.variable.Global != nil || b.variable.Type().Reference {
		return nil
	}
	v := *b.variable
	// The variable is shared in the constructs that neither declare it nor lie outside its declaration or its private copy.
	for i, d := range slices.Backward(constructs) {
		if x.host.declaredIn(d)[v.Local] || names(d, v, ir.Private, ir.Firstprivate, ir.Lastprivate, ir.Linear) {
			constructs = constructs[i+1:]
			break
		}
	}
	if len(constructs) == 0 || slices.ContainsFunc(constructs, func(d *ir.Directive) bool { return names(d, v, ir.Shared) }) {
		return nil
	}
	found := &event.SharingClause{Variable: v.Local.Name}
	innermost := constructs[len(constructs)-1]
	if !c.write.combines && x.writesFirst(innermost.Body, v) && (innermost != x.directive || b.isImplicit) {
		found.Kind, found.On = ir.Private, []*ir.Directive{innermost}
		found.KeepsResults = b.isImplicit && x.directive.Model == ir.OpenMP && x.isOnlyScratch(v, innermost)
		return found
	}
	op, ok := reductionOf(constructs[0].Body, v)
	if !ok || b.isImplicit && constructs[0] != x.directive && x.directive.Model == ir.OpenMP {
		return nil
	}
	found.Kind, found.Op, found.KeepsResults = ir.Reduction, op, !b.isImplicit && !v.Type().IsFloat()
	for _, d := range constructs {
		if !names(d, v, ir.Reduction) && takesReduction(d) {
			found.On = append(found.On, d)
		}
	}
	if len(found.On) == 0 {
		return nil
	}
	return found
}

// takesReduction reports whether a construct needs a clause of its own. A loop in a parallel region has the region's.
func takesReduction(d *ir.Directive) bool {
	return d.Model == ir.OpenACC || d.Has(ir.Teams) || d.Has(ir.Parallel) || d.Has(ir.Simd) || d.Has(ir.Loop)
}

// isOnlyScratch reports whether no code of the kernel reads what a construct leaves in a variable.
func (x *execution) isOnlyScratch(v flow.Variable, d *ir.Directive) bool {
	return mentions(x.directive.Body, v) == mentions(d.Body, v)
}

func mentions(g *ir.Graph, v flow.Variable) (count int) {
	g.Exprs(func(e ir.Expr) {
		if flow.VariableAt(e) == v {
			count++
		}
	})
	return count
}

// writesFirst reports whether each mention of a variable in a body comes after an assignment of it, in the same
// pass of the outermost loop.
func (x *execution) writesFirst(body *ir.Graph, v flow.Variable) bool {
	graph := x.flow.Graph(body)
	assigns, isFirst := map[*ir.Block]bool{}, true
	for _, b := range body.Blocks {
		for outer := graph.Dominator(b); outer != nil; outer = graph.Dominator(outer) {
			assigns[b] = assigns[b] || assigns[outer]
		}
		for _, instr := range b.Instrs {
			uses := mentions(&ir.Graph{Blocks: []*ir.Block{{Instrs: []ir.Instr{instr}}}}, v)
			switch instr := instr.(type) {
			case *ir.Store:
				assigns[b] = assigns[b] || uses == 1 && flow.VariableAt(instr.Addr) == v
			case *ir.Call:
				assigns[b] = assigns[b] || uses == 1 && flow.VariableAt(instr.Dest) == v
			case *ir.Directive:
				if uses > 0 && instr.Body != nil && mentions(instr.Body, v) == uses && x.writesFirst(instr.Body, v) {
					continue
				}
			}
			isFirst = isFirst && (uses == 0 || assigns[b])
		}
		isFirst = isFirst && (assigns[b] || mentions(&ir.Graph{Blocks: []*ir.Block{{Exit: b.Exit}}}, v) == 0)
	}
	return isFirst
}

// reductionOf returns the operator if all that a body does with a variable is "v = v op e", with one operator.
func reductionOf(body *ir.Graph, v flow.Variable) (op ir.Op, ok bool) {
	var found []ir.Op
	accounted := 0
	body.Instrs(func(instr ir.Instr) {
		switch instr := instr.(type) {
		case *ir.Store:
			if step, isBinary := instr.Value.(*ir.Binary); isBinary && flow.VariableAt(instr.Addr) == v && isOperandOf(step, v) {
				found, accounted = append(found, combiner(step.Op)), accounted+2
			}
		case *ir.Directive:
			if names(instr, v, ir.Reduction) {
				accounted++
			}
		}
	})
	if found = slices.Compact(found); len(found) != 1 || accounted != mentions(body, v) || !v.Type().IsNumber() {
		return 0, false
	}
	return found[0], slices.Contains([]ir.Op{ir.Add, ir.Mul, ir.And, ir.Or, ir.Xor}, found[0])
}

func combiner(op ir.Op) ir.Op {
	if op == ir.Sub {
		return ir.Add
	}
	return op
}

// isOperandOf reports whether a variable is one of the terms of a sum, or of the operands of a like chain.
func isOperandOf(chain *ir.Binary, v flow.Variable) bool {
	is := func(e ir.Expr) bool {
		if inner, ok := e.(*ir.Binary); ok {
			return combiner(inner.Op) == combiner(chain.Op) && isOperandOf(inner, v)
		}
		load, ok := e.(*ir.Load)
		return ok && flow.VariableAt(load.Addr) == v
	}
	return is(chain.X) || chain.Op != ir.Sub && is(chain.Y)
}

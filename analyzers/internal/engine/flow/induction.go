package flow

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// This file finds the variables that a loop assigns, and those among them that move by a fixed step.

// Induction is a variable to which each pass adds Step, in bytes for a pointer.
type Induction struct {
	Variable
	Step ir.Expr
	// Queries lists the calls whose results Step uses. Each gives the same in every pass.
	Queries []*ir.Call
}

// assignments counts how a run of blocks assigns variables by name.
type assignments struct {
	order  []Variable
	count  map[Variable]int
	inside map[Variable]bool
}

func (a *assignments) note(instr ir.Instr) {
	var target ir.Expr
	switch instr := instr.(type) {
	case *ir.Begin:
		a.inside[Variable{Local: instr.Local}] = true
	case *ir.Store:
		target = instr.Addr
	case *ir.Call:
		target = instr.Dest
	case *ir.New:
		target = instr.Dest
	case *ir.Directive:
		if instr.Body != nil {
			instr.Body.Instrs(a.note)
		}
	}
	if v := VariableAt(target); v.IsValid() {
		if a.count[v]++; a.count[v] == 1 {
			a.order = append(a.order, v)
		}
	}
}

func (a *assignments) leavesAlone(e ir.Expr) bool {
	unchanged := true
	ir.Inspect(e, func(e ir.Expr) {
		_, unknown := e.(*ir.Unknown)
		if v := VariableAt(e); unknown || a.count[v] > 0 || a.inside[v] {
			unchanged = false
		}
	})
	return unchanged
}

func (p *Program) findInductions(g *Graph, l *Loop) {
	assigned := assignments{count: map[Variable]int{}, inside: map[Variable]bool{}}
	for _, b := range l.blocks {
		for _, instr := range b.Instrs {
			assigned.note(instr)
		}
	}
	inductive := map[Variable]bool{}
	for _, b := range l.blocks {
		if g.Blocks[b.Index].Loop != l || slices.ContainsFunc(l.latches, func(latch *ir.Block) bool { return !g.dominates(b, latch) }) {
			continue
		}
		var queries []*ir.Call
		for _, instr := range b.Instrs {
			if call, ok := instr.(*ir.Call); ok && p.countsThreads(call) {
				queries, assigned.count[VariableAt(call.Dest)] = append(queries, call), 0
			}
			if v, step := increment(instr); v.IsValid() && !p.calleesChange(l, v) && assigned.count[v] == 1 && !assigned.inside[v] && assigned.leavesAlone(step) {
				l.Inductions, inductive[v] = append(l.Inductions, Induction{v, step, queries}), true
			}
		}
	}
	for _, v := range assigned.order {
		if !inductive[v] && !assigned.inside[v] && (v.Local == nil || !v.Local.Register) && v.Type().IsScalar() {
			l.Assigned = append(l.Assigned, v)
		}
	}
	l.Header.Exprs(func(e ir.Expr) {
		if inductive[VariableAt(e)] {
			l.Counters = append(l.Counters, VariableAt(e))
		}
	})
	mentions := 0
	for _, b := range l.blocks[1:] {
		b.Exprs(func(e ir.Expr) {
			if inductive[VariableAt(e)] {
				mentions++
			}
		})
	}
	l.UsesCounter = mentions > 2*len(l.Inductions)
}

// countsThreads reports whether a call only puts a number of threads, teams or work-items in a register.
func (p *Program) countsThreads(call *ir.Call) bool {
	if register := localAt(call.Dest); register == nil || !register.Register || call.Callee == nil {
		return false
	}
	for i, arg := range call.Args {
		if _, constant := arg.Value.(*ir.Const); !constant && (i > 0 || !call.Callee.Method) {
			return false
		}
	}
	f := p.Model(call.Callee)
	return f != nil && len(f.Effects) > 0 && !slices.ContainsFunc(f.Effects, func(e model.Effect) bool {
		assign, _ := e.Action.(model.Assign)
		return !isThreadCount(assign.Value)
	})
}

func isThreadCount(e model.Expr) bool {
	if both, ok := e.(model.Binary); ok {
		return isThreadCount(both.X) && isThreadCount(both.Y)
	}
	query, ok := e.(model.Call)
	return ok && slices.Contains([]model.Builtin{model.ThreadCount, model.TeamCount, model.GlobalSize, model.LocalSize}, query.Builtin)
}

// increment matches "v = v + step".
func increment(instr ir.Instr) (Variable, ir.Expr) {
	store, ok := instr.(*ir.Store)
	if !ok || !VariableAt(store.Addr).IsValid() {
		return Variable{}, nil
	}
	v := VariableAt(store.Addr)
	itself := func(e ir.Expr) bool {
		load, ok := e.(*ir.Load)
		return ok && VariableAt(load.Addr) == v
	}
	switch sum := store.Value.(type) {
	case *ir.Index:
		if itself(sum.Base) {
			return v, &ir.Binary{Op: ir.Mul, X: sum.Index, Y: sum.Step}
		}
	case *ir.Binary:
		switch {
		case sum.Float:
		case sum.Op == ir.Add && itself(sum.X):
			return v, sum.Y
		case sum.Op == ir.Add && itself(sum.Y):
			return v, sum.X
		case sum.Op == ir.Sub && itself(sum.X):
			return v, &ir.Binary{Op: ir.Sub, X: &ir.Const{}, Y: sum.Y}
		}
	}
	return Variable{}, nil
}

func (p *Program) calleesChange(l *Loop, v Variable) (changed bool) {
	for i := 0; v.Global != nil && i < len(l.blocks); i++ {
		for _, instr := range l.blocks[i].Instrs {
			p.eachCallee(instr, func(callee *ir.Function) {
				changed = changed || slices.ContainsFunc(p.Globals(callee), func(g *ir.Global) bool { return g.ID == v.Global.ID })
			})
		}
	}
	return changed
}

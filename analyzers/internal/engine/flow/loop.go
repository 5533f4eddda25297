package flow

import (
	"slices"

	"omplint/internal/ir"
	"omplint/internal/model"
)

// Loop is a natural loop.
type Loop struct {
	Header *ir.Block
	Parent *Loop
	Traits Traits
	// Inductions lists the variables that move by the same step on each pass, and Assigned the
	// other variables from outside the loop that it assigns by name.
	Inductions []Induction
	Assigned   []Variable
	// Counters lists the induction variables that the header mentions.
	Counters []Variable
	// Selectors lists the variables that it changes, and compares with several constants as a switch does.
	// Only a loop that offloads or waits has any.
	Selectors []Variable
	// UsesCounter says that the body reads an induction variable.
	UsesCounter bool
	// Breaks says that the loop can be left from elsewhere than its header.
	Breaks bool

	blocks, latches []*ir.Block
	exits           *Exits
}

// Induction is a variable to which each pass adds Step, in bytes for a pointer.
type Induction struct {
	Variable
	Step ir.Expr
	// Queries lists the calls whose results Step uses. Each gives the same in every pass.
	Queries []*ir.Call
}

// Holds reports whether inner, which may be nil, is l or is nested in it.
func (l *Loop) Holds(inner *Loop) bool {
	for inner != nil && inner != l {
		inner = inner.Parent
	}
	return inner == l
}

func (p *Program) findLoops(g *Graph, order []*ir.Block) {
	for _, header := range order {
		l := &Loop{Header: header, Parent: g.Blocks[header.Index].Loop}
		for _, pred := range g.Blocks[header.Index].preds {
			if g.dominates(header, pred) {
				l.latches = append(l.latches, pred)
			}
		}
		if len(l.latches) == 0 {
			continue
		}
		g.Loops = append(g.Loops, l)
		g.Blocks[header.Index].Loop, l.blocks = l, []*ir.Block{header}
		for work := slices.Clone(l.latches); len(work) > 0; {
			b := work[len(work)-1]
			work = work[:len(work)-1]
			if g.Blocks[b.Index].Loop != l && g.dominates(header, b) {
				g.Blocks[b.Index].Loop, l.blocks = l, append(l.blocks, b)
				work = append(work, g.Blocks[b.Index].preds...)
			}
		}
	}
	for _, l := range g.Loops {
		l.Traits = p.traitsOf(l.blocks)
		p.findInductions(g, l)
		l.findSelectors()
	}
}

func (l *Loop) findSelectors() {
	first := map[Variable]int64{}
	for i := 0; l.Traits&(Offloads|Waits) != 0 && i < len(l.blocks); i++ {
		v, constant := comparedVariable(l.blocks[i].Exit)
		changes := slices.Contains(l.Assigned, v) || slices.ContainsFunc(l.Inductions, func(i Induction) bool { return i.Variable == v })
		if other, seen := first[v]; changes && !seen {
			first[v] = constant
		} else if changes && other != constant && !slices.Contains(l.Selectors, v) {
			l.Selectors = append(l.Selectors, v)
		}
	}
}

// comparedVariable matches a branch on "v == constant" or "v != constant".
func comparedVariable(exit ir.Exit) (v Variable, constant int64) {
	if branch, ok := exit.(*ir.Branch); ok {
		if test, ok := branch.Cond.(*ir.Binary); ok && (test.Op == ir.Eq || test.Op == ir.Ne) {
			load, isLoad := test.X.(*ir.Load)
			if with, ok := test.Y.(*ir.Const); ok && isLoad && load.Type.Kind == ir.Int {
				return VariableAt(load.Addr), with.Value
			}
		}
	}
	return v, 0
}

// findBreaks needs to know which blocks are doomed.
func (g *Graph) findBreaks() {
	for _, l := range g.Loops {
		for _, b := range l.blocks[1:] {
			branch, ok := b.Exit.(*ir.Branch)
			leaves := func(to *ir.Block) bool { return !l.Holds(g.Blocks[to.Index].Loop) && !g.Blocks[to.Index].Doomed }
			l.Breaks = l.Breaks || ok && (leaves(branch.Then) || leaves(branch.Else))
		}
	}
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

func localAt(addr ir.Expr) *ir.Local {
	if addr, ok := addr.(*ir.LocalAddr); ok {
		return addr.Local
	}
	return nil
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

// Variable is a local or else a global.
type Variable struct {
	Local  *ir.Local
	Global *ir.Global
}

// VariableAt returns the variable that an address expression names, if it names one.
func VariableAt(addr ir.Expr) Variable {
	if addr, ok := addr.(*ir.GlobalAddr); ok {
		return Variable{Global: addr.Global}
	}
	return Variable{Local: localAt(addr)}
}

// IsValid reports whether v is a variable.
func (v Variable) IsValid() bool { return v != Variable{} }

// Type returns the variable's type.
func (v Variable) Type() *ir.Type {
	if v.Local != nil {
		return v.Local.Type
	}
	return v.Global.Type
}

// Address returns the expression for the variable's address.
func (v Variable) Address() ir.Expr {
	if v.Local != nil {
		return &ir.LocalAddr{Local: v.Local}
	}
	return &ir.GlobalAddr{Global: v.Global}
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

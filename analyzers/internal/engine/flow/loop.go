package flow

import (
	"slices"

	"omplint/internal/ir"
)

// Loop is a natural loop.
type Loop struct {
	Header *ir.Block
	Parent *Loop
	Traits Traits
	// Inductions lists the variables that move by the same step on each pass, and Assigned the
	// other variables from outside the loop that it assigns by name.
	Inductions []Induction
	Assigned   []*ir.Local
	// Counters lists the induction variables that the header mentions.
	Counters []*ir.Local
	// UsesCounter says that the body reads an induction variable.
	UsesCounter bool
	// Breaks says that the loop can be left from elsewhere than its header.
	Breaks bool

	blocks, latches []*ir.Block
}

// Induction is a variable to which each pass adds Step, in bytes for a pointer.
type Induction struct {
	Local *ir.Local
	Step  ir.Expr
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
		g.findInductions(l)
	}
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
	order  []*ir.Local
	count  map[*ir.Local]int
	inside map[*ir.Local]bool
}

func (a *assignments) note(instr ir.Instr) {
	var target ir.Expr
	switch instr := instr.(type) {
	case *ir.Begin:
		a.inside[instr.Local] = true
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
	if local := localAt(target); local != nil {
		if a.count[local]++; a.count[local] == 1 {
			a.order = append(a.order, local)
		}
	}
}

func localAt(addr ir.Expr) *ir.Local {
	if addr, ok := addr.(*ir.LocalAddr); ok {
		return addr.Local
	}
	return nil
}

func (g *Graph) findInductions(l *Loop) {
	assigned := assignments{count: map[*ir.Local]int{}, inside: map[*ir.Local]bool{}}
	for _, b := range l.blocks {
		for _, instr := range b.Instrs {
			assigned.note(instr)
		}
	}
	inductive := map[*ir.Local]bool{}
	for _, b := range l.blocks {
		if g.Blocks[b.Index].Loop != l || slices.ContainsFunc(l.latches, func(latch *ir.Block) bool { return !g.dominates(b, latch) }) {
			continue
		}
		for _, instr := range b.Instrs {
			if local, step := increment(instr); local != nil && assigned.count[local] == 1 && !assigned.inside[local] && assigned.leavesAlone(step) {
				l.Inductions, inductive[local] = append(l.Inductions, Induction{local, step}), true
			}
		}
	}
	for _, local := range assigned.order {
		if !inductive[local] && !assigned.inside[local] && !local.Register && local.Type.IsScalar() {
			l.Assigned = append(l.Assigned, local)
		}
	}
	l.Header.Exprs(func(e ir.Expr) {
		if inductive[localAt(e)] {
			l.Counters = append(l.Counters, localAt(e))
		}
	})
	mentions := 0
	for _, b := range l.blocks[1:] {
		b.Exprs(func(e ir.Expr) {
			if inductive[localAt(e)] {
				mentions++
			}
		})
	}
	l.UsesCounter = mentions > 2*len(l.Inductions)
}

func (a *assignments) leavesAlone(e ir.Expr) bool {
	unchanged := true
	ir.Inspect(e, func(e ir.Expr) {
		_, unknown := e.(*ir.Unknown)
		if local := localAt(e); unknown || local != nil && (a.count[local] > 0 || a.inside[local]) {
			unchanged = false
		}
	})
	return unchanged
}

// increment matches "v = v + step".
func increment(instr ir.Instr) (*ir.Local, ir.Expr) {
	store, ok := instr.(*ir.Store)
	if !ok || localAt(store.Addr) == nil {
		return nil, nil
	}
	local := localAt(store.Addr)
	itself := func(e ir.Expr) bool {
		load, ok := e.(*ir.Load)
		return ok && localAt(load.Addr) == local
	}
	switch v := store.Value.(type) {
	case *ir.Index:
		if itself(v.Base) {
			return local, &ir.Binary{Op: ir.Mul, X: v.Index, Y: v.Step}
		}
	case *ir.Binary:
		switch {
		case v.Float:
		case v.Op == ir.Add && itself(v.X):
			return local, v.Y
		case v.Op == ir.Add && itself(v.Y):
			return local, v.X
		case v.Op == ir.Sub && itself(v.X):
			return local, &ir.Binary{Op: ir.Sub, X: &ir.Const{}, Y: v.Y}
		}
	}
	return nil, nil
}

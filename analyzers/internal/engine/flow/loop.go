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

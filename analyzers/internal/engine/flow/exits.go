package flow

import (
	"slices"

	"omplint/internal/ir"
)

// Exits describes the ways out of a loop.
type Exits struct {
	// Tests holds the branches that leave the loop, the header's first.
	Tests []ir.Span
	// Escapes says that a return, a throw or a goto leaves it for another place than its end.
	Escapes bool
	// Unwinds holds the blocks to which an exception from one of its calls goes.
	Unwinds map[*ir.Block]bool
	// Named lists the variables of the code that is written in the loop but never goes round again, such as
	// that before a break.
	Named *Named
}

// ExitsOf describes the ways out of a loop of g.
func (p *Program) ExitsOf(g *Graph, l *Loop) *Exits {
	if l.exits == nil {
		ways := g.waysOut(l)
		l.exits = &Exits{Tests: g.exitTests(l), Escapes: g.escapes(l, ways), Unwinds: l.unwinds(), Named: p.named(ways)}
	}
	return l.exits
}

// isInText reports whether a block is written inside the loop. Blocks are numbered as they are written, and the way back comes last.
func (l *Loop) isInText(b *ir.Block) bool {
	return l.Header.Index <= b.Index && slices.ContainsFunc(l.latches, func(latch *ir.Block) bool { return b.Index <= latch.Index })
}

// waysOut returns the blocks in a loop's text from which no path goes round again, but for those that end the program.
func (g *Graph) waysOut(l *Loop) (ways []*ir.Block) {
	for work := slices.Clone(l.blocks); len(work) > 0; work = work[1:] {
		for _, to := range g.successors(work[0]) {
			if next := g.Blocks[to.Index]; l.isInText(to) && !l.Holds(next.Loop) && !next.Doomed && !slices.Contains(ways, to) {
				ways, work = append(ways, to), append(work, to)
			}
		}
	}
	return ways
}

func (g *Graph) exitTests(l *Loop) (tests []ir.Span) {
	for _, b := range l.blocks {
		leaves := func(to *ir.Block) bool {
			return !l.Holds(g.Blocks[to.Index].Loop) && (!g.Blocks[to.Index].Doomed || b == l.Header)
		}
		if branch, ok := b.Exit.(*ir.Branch); ok && (leaves(branch.Then) || leaves(branch.Else)) {
			tests = append(tests, branch.Span)
		}
	}
	return tests
}

func (g *Graph) escapes(l *Loop, waysOut []*ir.Block) (escapes bool) {
	var after *ir.Block
	for _, b := range slices.Concat(l.blocks, waysOut) {
		var next []*ir.Block
		switch exit := b.Exit.(type) {
		case *ir.Return, *ir.Throw:
			return true
		case *ir.Jump:
			next = []*ir.Block{exit.To}
		case *ir.Branch:
			next = []*ir.Block{exit.Then, exit.Else}
		}
		for _, to := range next {
			if !l.isInText(to) && !l.Holds(g.Blocks[to.Index].Loop) {
				escapes, after = escapes || after != nil && to != after, to
			}
		}
	}
	return escapes
}

func (l *Loop) unwinds() map[*ir.Block]bool {
	found := map[*ir.Block]bool{}
	(&ir.Graph{Blocks: l.blocks}).Instrs(func(instr ir.Instr) {
		if call, isCall := instr.(*ir.Call); isCall && call.Unwind != nil {
			found[call.Unwind] = true
		}
	})
	return found
}
